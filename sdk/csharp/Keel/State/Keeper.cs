using System.Runtime.CompilerServices;

namespace Keel;

/// <summary>What comes next in saved state. State describes itself, so other code than wrote it can read it.</summary>
enum Tag : byte
{
    Null,
    /// <summary>Eight bytes.</summary>
    Long,
    /// <summary>Four bytes.</summary>
    Int,
    Single,
    Double,
    /// <summary>A word that says what it is, and counted bytes.</summary>
    Blob,
    /// <summary>A count, and for each field the hash of its name and its value.</summary>
    Record,
    /// <summary>A count and that many values.</summary>
    List,
    /// <summary>The name of its class, or null for the declared one, and its contents.</summary>
    Object,
    /// <summary>The <see cref="Spot"/> of an <see cref="Object"/> that was saved earlier.</summary>
    Again,
}

/// <summary>Saves and restores the values of one C# type, for snapshots and reloads.</summary>
abstract class Keeper
{
    static readonly ConditionalWeakTable<Type, Keeper> known = [];

    /// <summary>The keepers of the types that this one holds, each with the field that holds it, if any.</summary>
    public virtual IEnumerable<(Member? Member, Keeper Keeper)> Parts => [];

    public abstract void Save(Saver saver, ref byte place);

    /// <summary>Returns false, with nothing changed, if what was saved doesn't fit the type. The caller then skips it.</summary>
    public abstract bool Load(ref Loader loader, ref byte place);

    /// <summary>The keeper of a field of this type.</summary>
    public static Keeper For(Type type) => known.GetValue(type, Choose);

    /// <summary>FNV-1a, since .NET's own hashes differ between runs.</summary>
    public static uint Hash(string name) => name.Aggregate(0x811C_9DC5, (hash, letter) => (hash ^ letter) * 0x0100_0193);

    public static T Make<T>(Type generic, params Type[] arguments) => (T)Activator.CreateInstance(generic.MakeGenericType(arguments))!;

    static Keeper Choose(Type type)
    {
        if (type.IsPointer || type.IsFunctionPointer || type == typeof(nint) || type == typeof(nuint))
            return new Unkept(type);
        if (type.IsEnum)
            return Make<Keeper>(typeof(EnumKeeper<>), type);
        if (type == typeof(bool))
            return new NumberKeeper<byte>();
        if (type.IsPrimitive)
            return Make<Keeper>(typeof(NumberKeeper<>), type);
        if (type == typeof(string))
            return new TextKeeper();
        if (type == typeof(Value))
            return new ValueKeeper();
        if (type == typeof(Vec2) || type == typeof(Vec3) || type == typeof(Quat) || type == typeof(Color) || type == typeof(Entity))
            return Make<Keeper>(typeof(PlainKeeper<>), type);
        if (Nullable.GetUnderlyingType(type) is { } present)
            return Make<Keeper>(typeof(OptionalKeeper<>), present);
        if (type.IsValueType)
            return type.IsDefined(typeof(InlineArrayAttribute), false) ? new Unkept(type) : new RecordKeeper(type);
        var contents = Contents.For(type);
        return contents is not null || type.IsInterface || type == typeof(object) ? new ReferenceKeeper(type, contents) : new Unkept(type);
    }
}

/// <summary>A type that cannot be saved, such as a delegate or a file. A field of it starts afresh.</summary>
sealed class Unkept(Type type) : Keeper
{
    public Type Type => type;
    public override void Save(Saver saver, ref byte place) => saver.Output.Put(Tag.Null);
    public override bool Load(ref Loader loader, ref byte place) => loader.Next(Tag.Null);
}
