using System.Reflection;
using System.Runtime.CompilerServices;

namespace Keel;

/// <summary>Carries a C# type to and from the engine, which knows it by a schema.</summary>
abstract class Packer
{
    /// <summary>The schema, as <c>components.yaml</c> would spell it.</summary>
    public abstract Value Schema { get; }

    public abstract void Pack(Writer output, ref byte place);

    public abstract void Unpack(ref Reader input, ref byte place);

    /// <summary>The packer of a type, or null if it has no schema. <paramref name="within"/> are the records around it.</summary>
    public static Packer? For(Type type, NullabilityInfo? nullability = null, Type[]? within = null)
    {
        Packer? Inner(Type inner, NullabilityInfo? its) => For(inner, its, within);
        if (Nullable.GetUnderlyingType(type) is { } present)
            return Make(typeof(OptionalPacker<>), present, Inner(present, null));
        if (!type.IsValueType && nullability?.ReadState == NullabilityState.Nullable)
            return For(type, null, within) is { } target ? new NullablePacker(target) : null;
        if (Plain(type) is { } plain)
            return plain;
        if (type.IsDefined(typeof(FlagsAttribute)))
            return Plain(Enum.GetUnderlyingType(type));
        if (type.IsEnum)
            return Enum.GetNames(type) is [] ? null : Make(typeof(EnumPacker<>), type);
        if (type.IsSZArray && type.GetElementType() is { } element)
            return Make(typeof(ArrayPacker<>), element, Inner(element, nullability?.ElementType));
        var generic = type.IsGenericType ? type.GetGenericTypeDefinition() : null;
        var (item, itemNullability) = (type.GenericTypeArguments.LastOrDefault()!, nullability?.GenericTypeArguments.LastOrDefault());
        if (generic == typeof(List<>))
            return Make(typeof(ListPacker<>), item, Inner(item, itemNullability));
        if (generic == typeof(Dictionary<,>) && type.GenericTypeArguments[0] == typeof(string))
            return Make(typeof(MapPacker<>), item, Inner(item, itemNullability));
        if (generic == typeof(ComponentRef<>))
            return Plain(typeof(Entity));
        return RecordPacker.ForStruct(type, within ?? []);
    }

    static Packer? Make(Type packer, Type of, params object?[] parts) =>
        parts.Contains(null) ? null : (Packer?)Activator.CreateInstance(packer.MakeGenericType(of), parts);

    static Packer? Plain(Type type) => type.IsEnum ? null : Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean => new PlainPacker("bool", 1),
        TypeCode.Byte => new PlainPacker("u8", 1),
        TypeCode.UInt16 => new PlainPacker("u16", 2),
        TypeCode.UInt32 => new PlainPacker("u32", 4),
        TypeCode.UInt64 => new PlainPacker("u64", 8),
        TypeCode.SByte => new PlainPacker("i8", 1),
        TypeCode.Int16 => new PlainPacker("i16", 2),
        TypeCode.Int32 => new PlainPacker("i32", 4),
        TypeCode.Int64 => new PlainPacker("i64", 8),
        TypeCode.Single => new PlainPacker("f32", 4),
        TypeCode.Double => new PlainPacker("f64", 8),
        TypeCode.String => new TextPacker(),
        _ when type == typeof(Vec2) => new PlainPacker("vec2", 8),
        _ when type == typeof(Vec3) => new PlainPacker("vec3", 12),
        _ when type == typeof(Vec4) => new PlainPacker("vec4", 16),
        _ when type == typeof(Quat) => new RotationPacker(),
        _ when type == typeof(Color) => new PlainPacker("color", 16),
        _ when type == typeof(Entity) => new PlainPacker("entity", 8),
        _ when type == typeof(Asset) => new AssetPacker(),
        _ when type == typeof(byte[]) => new BytesPacker(),
        _ when type == typeof(Value) => new ValuePacker(),
        _ => null,
    };
}

/// <summary>The packer of <typeparamref name="T"/>. It is unloaded with the code that declares the type.</summary>
static class Packer<T>
{
    static Packer? packer;
    static byte[]? description;

    public static Packer Shared => packer ??= Packer.For(typeof(T)) ?? throw new KeelException(
        $"`{typeof(T)}` has no schema; use numbers, text, vectors, entities, enums, and lists or structs of those with public fields");

    /// <summary>The packed schema.</summary>
    public static byte[] Description => description ??= Shared.Schema.ToBytes();

    public static void Pack(Writer output, in T data) => Shared.Pack(output, ref Member.Place(ref Unsafe.AsRef(in data)));

    public static T Unpack(ref Reader input)
    {
        T data = default!;
        Shared.Unpack(ref input, ref Member.Place(ref data));
        return data;
    }

    public static byte[] ToBytes(in T data)
    {
        var output = new Writer();
        Pack(output, data);
        return output.Written.ToArray();
    }

    public static T FromBytes(ReadOnlySpan<byte> bytes)
    {
        var input = new Reader(bytes);
        return Unpack(ref input);
    }
}
