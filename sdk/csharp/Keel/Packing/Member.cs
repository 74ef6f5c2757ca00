using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Text.Json;

namespace Keel;

/// <summary>An instance field, reached by its offset so that reading and writing it boxes nothing.</summary>
sealed class Member(FieldInfo field)
{
    delegate nint Measure(object owner, ref byte start);

    sealed class Anything
    {
        public byte First = 0;
    }

    const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public nint Offset { get; } = OffsetOf(field);

    public FieldInfo Field { get; } = field;

    /// <summary>Its name in the source, also if it backs a property or a primary constructor's parameter.</summary>
    public string Name { get; } = NameOf(field);

    /// <summary>Its name in scenes and commands.</summary>
    public string SchemaName => Field.GetCustomAttribute<NamedAttribute>()?.Name ?? SnakeCase(Name);

    /// <summary>The fields of a type and its bases, bases first, less those marked as not saved.</summary>
    public static IEnumerable<FieldInfo> FieldsOf(Type? type) => type is null
        ? []
        : FieldsOf(type.BaseType).Concat(type.GetFields(Declared).Where(IsSaved).OrderBy(field => field.MetadataToken));

    public static bool IsSaved(FieldInfo field) => !field.IsDefined(typeof(NonSerializedAttribute));

    public static string NameOf(FieldInfo field) => field.Name is ['<', .. var rest] ? rest[..rest.IndexOf('>')] : field.Name;

    public static string SnakeCase(string name) => JsonNamingPolicy.SnakeCaseLower.ConvertName(name);

    /// <summary>Where the fields of an object, or of a boxed struct, start.</summary>
    public static ref byte Start(object owner) => ref Unsafe.As<Anything>(owner).First;

    public static ref byte Place<T>(ref T variable) => ref Unsafe.As<T, byte>(ref variable);

    public static ref T At<T>(ref byte place) => ref Unsafe.As<byte, T>(ref place);

    public ref byte In(ref byte start) => ref Unsafe.AddByteOffset(ref start, Offset);

    // Only an address is computed, and nothing is read through it, so any object will do as the owner.
    static nint OffsetOf(FieldInfo field)
    {
        var method = new DynamicMethod("Offset", typeof(nint), [typeof(object), typeof(byte).MakeByRefType()], true);
        var code = method.GetILGenerator();
        code.Emit(field.DeclaringType!.IsValueType ? OpCodes.Ldarg_1 : OpCodes.Ldarg_0);
        code.Emit(OpCodes.Ldflda, field);
        code.Emit(OpCodes.Ldarg_1);
        code.Emit(OpCodes.Sub);
        code.Emit(OpCodes.Ret);
        var owner = new Anything();
        return method.CreateDelegate<Measure>()(owner, ref owner.First);
    }
}
