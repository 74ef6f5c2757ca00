using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A number, which may come back as another kind of number.</summary>
sealed class NumberKeeper<T> : Keeper where T : struct, INumberBase<T>
{
    public override void Save(Saver saver, ref byte place)
    {
        var number = Member.At<T>(ref place);
        if (typeof(T) == typeof(float))
            saver.Begin(Tag.Single, Member.At<int>(ref place));
        else if (typeof(T) == typeof(int) || Unsafe.SizeOf<T>() < sizeof(int))
            saver.Begin(Tag.Int, int.CreateTruncating(number));
        else
        {
            saver.Output.Put(typeof(T) == typeof(double) ? Tag.Double : Tag.Long);
            saver.Output.Put(typeof(T) == typeof(uint) ? long.CreateTruncating(number) : Member.At<long>(ref place));
        }
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        ref var number = ref Member.At<T>(ref place);
        switch (loader.Input.Take<Tag>())
        {
            case Tag.Int: number = T.CreateSaturating(loader.Input.Take<int>()); break;
            case Tag.Long when typeof(T) == typeof(ulong): number = T.CreateTruncating(loader.Input.Take<ulong>()); break;
            case Tag.Long: number = T.CreateSaturating(loader.Input.Take<long>()); break;
            case Tag.Single: number = T.CreateSaturating(loader.Input.Take<float>()); break;
            case Tag.Double: number = T.CreateSaturating(loader.Input.Take<double>()); break;
            default: return false;
        }
        return true;
    }
}

/// <summary>One of Keel's own small structs, whose memory is its value.</summary>
sealed class PlainKeeper<T> : Keeper where T : unmanaged
{
    readonly uint kind = Hash(typeof(T).Name);

    public override void Save(Saver saver, ref byte place) => saver.PutBlob(kind, MemoryMarshal.CreateSpan(ref place, Unsafe.SizeOf<T>()));

    public override bool Load(ref Loader loader, ref byte place)
    {
        if (!loader.NextBlob(kind, out var bytes))
            return false;
        Member.At<T>(ref place) = MemoryMarshal.Read<T>(bytes);
        return true;
    }
}

/// <summary>A member is found again by its name, so others may be put before it. A blend of flags goes by its number.</summary>
sealed class EnumKeeper<T> : Keeper where T : unmanaged, Enum
{
    readonly T[] values = Enum.GetValues<T>();
    readonly uint[] names = [.. Enum.GetNames<T>().Select(Hash)];
    readonly uint unnamed = Hash(typeof(T).Name);

    public override void Save(Saver saver, ref byte place)
    {
        var position = Array.IndexOf(values, Member.At<T>(ref place));
        saver.PutBlob(position < 0 ? unnamed : names[position], MemoryMarshal.CreateSpan(ref place, position < 0 ? Unsafe.SizeOf<T>() : 0));
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        if (!loader.Next(Tag.Blob))
            return false;
        var name = loader.Input.Take<uint>();
        var number = loader.Input.TakeCounted();
        if (number.IsEmpty && Array.IndexOf(names, name) is >= 0 and var position)
            Member.At<T>(ref place) = values[position];
        else if (name == unnamed && number.Length == Unsafe.SizeOf<T>())
            Member.At<T>(ref place) = MemoryMarshal.Read<T>(number);
        else
            return false;
        return true;
    }
}

sealed class TextKeeper : Keeper
{
    const uint Kind = 1;

    public static void Put(Saver saver, string? text)
    {
        if (text is null)
            saver.Output.Put(Tag.Null);
        else
            saver.PutBlob(Kind, MemoryMarshal.AsBytes(text.AsSpan()));
    }

    public static bool Take(ref Loader loader, ref string? text)
    {
        if (loader.Next(Tag.Null))
            text = null;
        else if (!loader.NextBlob(Kind, out var bytes))
            return false;
        else if (text is null || !MemoryMarshal.AsBytes(text.AsSpan()).SequenceEqual(bytes))
            text = new(MemoryMarshal.Cast<byte, char>(bytes));
        return true;
    }

    public override void Save(Saver saver, ref byte place) => Put(saver, Member.At<string?>(ref place));
    public override bool Load(ref Loader loader, ref byte place) => Take(ref loader, ref Member.At<string?>(ref place));
}

sealed class ValueKeeper : Keeper
{
    const uint Kind = 2;

    public override void Save(Saver saver, ref byte place)
    {
        saver.Begin(Tag.Blob, (int)Kind);
        var start = saver.Output.BeginCounted();
        Member.At<Value>(ref place).Pack(saver.Output);
        saver.Output.EndCounted(start);
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        if (!loader.NextBlob(Kind, out var bytes))
            return false;
        Member.At<Value>(ref place) = Packer<Value>.FromBytes(bytes);
        return true;
    }
}

sealed class OptionalKeeper<T> : Keeper where T : struct
{
    readonly Keeper present = For(typeof(T));

    public override IEnumerable<(Member?, Keeper)> Parts => [(null, present)];

    public override void Save(Saver saver, ref byte place)
    {
        if (Member.At<T?>(ref place) is { } value)
            saver.Save(present, value);
        else
            saver.Output.Put(Tag.Null);
    }

    public override bool Load(ref Loader loader, ref byte place)
    {
        var (value, isNull) = (default(T), loader.Next(Tag.Null));
        if (!isNull && !present.Load(ref loader, ref Member.Place(ref value)))
            return false;
        Member.At<T?>(ref place) = isNull ? null : value;
        return true;
    }
}
