using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>The fields of a script's or a node's class: the public ones, which have a schema, and the state.</summary>
sealed class Layout
{
    const int MaxFields = 64;

    static readonly Writer scratch = new();

    public Layout(Type type)
    {
        Type = type;
        Public = RecordPacker.ForClass(type, Create);
        Schema = Public.Schema;
        var shown = Public.Fields.Select(each => each.Member.Field).ToHashSet();
        var own = Member.FieldsOf(type).Where(field => field.DeclaringType!.Assembly == type.Assembly).ToArray();
        Private = [.. own.Except(shown)];
        // A script's public list is state too, or a restore would part it from the other fields that refer to it.
        var isScript = type.IsAssignableTo(typeof(Script));
        State = new(type, field => Private.Contains(field) || isScript && shown.Contains(field) && !field.FieldType.IsValueType);
        if (Public.Fields.All(each => each.Packer is PlainPacker { Size: var size } && size % 4 == 0))
            Words = [.. Public.Fields.SelectMany(each => WordsAt(each.Member.Offset, ((PlainPacker)each.Packer).Size))];
        if (Public.Fields.GroupBy(each => each.Member.SchemaName).FirstOrDefault(same => same.Count() > 1) is { } clash)
            throw new KeelException($"two public fields are both `{clash.Key}` in a scene; rename one");
        if (isScript && Public.Fields.Any(each => each.Member.SchemaName == "enabled"))
            throw new KeelException("every component has `enabled` already; name that field otherwise, or call Entity.Enable");
        if (isScript && Public.Fields.Length > MaxFields)
            throw new KeelException($"it has more than {MaxFields} public fields; gather some in a struct");
    }

    public Type Type { get; }
    public RecordPacker Public { get; }
    public Value Schema { get; }
    /// <summary>Where the public fields' four-byte words are, if that is all that they hold.</summary>
    public nint[]? Words { get; }
    public FieldInfo[] Private { get; }
    public RecordKeeper State { get; }
    public string Doc => Type.GetCustomAttribute<DocAttribute>()?.Text ?? "";

    public IEnumerable<string> Warnings => Audit.Fields(Type, State).Concat(
        from each in Private
        where each.IsPublic && Keeper.For(each.FieldType) is not Unkept
        select $"`{Type.Name}.{each.Name}` is public, but a scene cannot hold a `{Audit.Spelling(each.FieldType)}`, so it is kept like a "
            + "private field; make it private or internal"
            + (each.FieldType.IsAssignableTo(typeof(Script)) ? ", or use an Entity to refer to a script" : ""));

    public object Create() => GameCode.Construct(Type);

    public void Update(ref Reader row, object owner) => Public.Update(ref row, owner, scratch);

    /// <summary>Packs the public fields of many.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Pack(Writer rows, ReadOnlySpan<Script> scripts)
    {
        if (Words is not { } offsets)
        {
            foreach (var script in scripts)
                Public.Pack(rows, ref Member.Start(script));
            return;
        }
        var packed = MemoryMarshal.Cast<byte, uint>(rows.Extend(4 * offsets.Length * scripts.Length));
        for (int each = 0, at = 0; at < packed.Length; each++)
            foreach (var offset in offsets)
                packed[at++] = Member.At<uint>(ref Unsafe.Add(ref Member.Start(scripts[each]), offset));
    }

    static IEnumerable<nint> WordsAt(nint offset, int size) => Enumerable.Range(0, size / 4).Select(word => offset + 4 * word);
}
