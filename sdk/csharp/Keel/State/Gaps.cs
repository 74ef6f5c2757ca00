using System.Reflection;
using System.Reflection.Emit;

namespace Keel;

/// <summary>The places that removals left free in a <c>Dictionary</c> or a <c>HashSet</c>.</summary>
/// <remarks>
/// Later additions fill them, so they decide the order in which it is enumerated. A copy without them would take a replay elsewhere.
/// No public member shows them; where a runtime's private ones differ, the present order is still kept.
/// </remarks>
sealed class Gaps(Member used, Member firstFree, Member freeCount, Gaps.Link link, MethodInfo reserve)
{
    public delegate ref int Link(object table, int place);

    /// <summary>A free place holds this less the next free one, which is -1 at the end.</summary>
    const int Chain = -3;

    public static Gaps? Of(Type type)
    {
        if (type.GetGenericTypeDefinition() is var generic && generic != typeof(Dictionary<,>) && generic != typeof(HashSet<>))
            return null;
        const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.IgnoreCase;
        if (type.GetField("_count", Any) is not { } used || type.GetField("_freeList", Any) is not { } firstFree
            || type.GetField("_freeCount", Any) is not { } freeCount || type.GetField("_entries", Any) is not { } entries
            || entries.FieldType.GetElementType()?.GetField("next", Any) is not { } next)
            return null;
        var method = new DynamicMethod("Link", typeof(int).MakeByRefType(), [typeof(object), typeof(int)], true);
        var code = method.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Castclass, type);
        code.Emit(OpCodes.Ldfld, entries);
        code.Emit(OpCodes.Ldarg_1);
        code.Emit(OpCodes.Ldelema, next.DeclaringType!);
        code.Emit(OpCodes.Ldflda, next);
        code.Emit(OpCodes.Ret);
        return new(new(used), new(firstFree), new(freeCount), method.CreateDelegate<Link>(), type.GetMethod("EnsureCapacity")!);
    }

    /// <summary>The free places, in the order in which they will be filled.</summary>
    public int[] Read(object table)
    {
        var free = Number(table, freeCount) is > 0 and var count ? new int[count] : [];
        for (var at = 0; at < free.Length; at++)
            free[at] = at == 0 ? Number(table, firstFree) : Chain - link(table, free[at - 1]);
        return free;
    }

    /// <summary>Arranges an empty table so that adding that many items leaves just these places free.</summary>
    public void Prepare(object table, int count, int[] free)
    {
        if (free.Length == 0)
            return;
        int[] order = [.. Enumerable.Range(0, count + free.Length).Except(free), .. free];
        reserve.Invoke(table, [order.Length]);
        for (var at = 0; at < order.Length; at++)
            link(table, order[at]) = Chain - (at + 1 < order.Length ? order[at + 1] : -1);
        Number(table, used) = Number(table, freeCount) = order.Length;
        Number(table, firstFree) = order[0];
    }

    static ref int Number(object table, Member field) => ref Member.At<int>(ref field.In(ref Member.Start(table)));
}
