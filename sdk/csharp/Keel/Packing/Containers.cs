using System.Runtime.InteropServices;
using System.Text;

namespace Keel;

sealed class OptionalPacker<T>(Packer present) : Packer where T : struct
{
    public override Value Schema => Value.Map(("optional", present.Schema));

    public override void Pack(Writer output, ref byte place)
    {
        output.Put(Member.At<T?>(ref place).HasValue);
        if (Member.At<T?>(ref place) is { } value)
            present.Pack(output, ref Member.Place(ref value));
    }

    public override void Unpack(ref Reader input, ref byte place)
    {
        var (value, isPresent) = (default(T), input.Take<bool>());
        if (isPresent)
            present.Unpack(ref input, ref Member.Place(ref value));
        Member.At<T?>(ref place) = isPresent ? value : null;
    }
}

/// <summary>A reference type that was declared with <c>?</c>.</summary>
sealed class NullablePacker(Packer present) : Packer
{
    public override Value Schema => Value.Map(("optional", present.Schema));

    public override void Pack(Writer output, ref byte place)
    {
        var isPresent = Member.At<object?>(ref place) is not null;
        output.Put(isPresent);
        if (isPresent)
            present.Pack(output, ref place);
    }

    public override void Unpack(ref Reader input, ref byte place)
    {
        if (input.Take<bool>())
            present.Unpack(ref input, ref place);
        else
            Member.At<object?>(ref place) = null;
    }
}

abstract class SequencePacker<T>(Packer item) : Packer
{
    public override Value Schema => typeof(T) == typeof(byte) ? "bytes" : Value.Map(("list", item.Schema));

    protected abstract Span<T> Items(ref byte place);

    protected abstract void Create(ref byte place, int count);

    public override void Pack(Writer output, ref byte place)
    {
        var items = Items(ref place);
        output.Put(items.Length);
        foreach (ref var each in items)
            item.Pack(output, ref Member.Place(ref each));
    }

    public override void Unpack(ref Reader input, ref byte place)
    {
        Create(ref place, input.Take<int>());
        foreach (ref var each in Items(ref place))
            item.Unpack(ref input, ref Member.Place(ref each));
    }
}

sealed class ArrayPacker<T>(Packer item) : SequencePacker<T>(item)
{
    protected override Span<T> Items(ref byte place) => Member.At<T[]?>(ref place);
    protected override void Create(ref byte place, int count) => Member.At<T[]>(ref place) = count == 0 ? [] : new T[count];
}

sealed class ListPacker<T>(Packer item) : SequencePacker<T>(item)
{
    protected override Span<T> Items(ref byte place) => CollectionsMarshal.AsSpan(Member.At<List<T>?>(ref place));
    protected override void Create(ref byte place, int count) => CollectionsMarshal.SetCount(Member.At<List<T>>(ref place) = [], count);
}

/// <summary>The engine keeps a map in the order of its keys' bytes.</summary>
sealed class MapPacker<T>(Packer item) : Packer
{
    public override Value Schema => Value.Map(("map", item.Schema));

    public override void Pack(Writer output, ref byte place)
    {
        var entries = Member.At<Dictionary<string, T>?>(ref place) ?? [];
        var byBytes = Comparer<byte[]>.Create((a, b) => a.AsSpan().SequenceCompareTo(b));
        output.Put(entries.Count);
        foreach (var entry in entries.OrderBy(entry => Encoding.UTF8.GetBytes(entry.Key), byBytes))
        {
            var value = entry.Value;
            output.PutText(entry.Key);
            item.Pack(output, ref Member.Place(ref value));
        }
    }

    public override void Unpack(ref Reader input, ref byte place)
    {
        var entries = Member.At<Dictionary<string, T?>>(ref place) = [];
        for (var left = input.Take<int>(); left > 0; left--)
            item.Unpack(ref input, ref Member.Place(ref CollectionsMarshal.GetValueRefOrAddDefault(entries, input.TakeText(), out _)));
    }
}
