using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A run of values. A long one of plain numbers is a single copy.</summary>
readonly struct Run<T>()
{
    const int Long = 64;

    readonly uint plainKind = Keeper.Hash($"{typeof(T).Name}[]");

    public Keeper Item { get; } = Keeper.For(typeof(T));

    static int Size => System.Runtime.CompilerServices.Unsafe.SizeOf<T>();

    public void Save(Saver saver, Span<T> items)
    {
        if (typeof(T).IsPrimitive && Item is not Unkept && items.Length >= Long)
        {
            saver.PutBlob(plainKind, Bytes(items));
            return;
        }
        saver.Begin(Tag.List, items.Length);
        foreach (ref var item in items)
            Item.Save(saver, ref Member.Place(ref item));
    }

    /// <summary>How many values come next, or -1 if no run does.</summary>
    public int Count(Loader loader) =>
        loader.NextList(out var count) ? count : loader.NextBlob(plainKind, out var bytes) ? bytes.Length / Size : -1;

    public bool Load(ref Loader loader, Span<T> items)
    {
        if (!loader.NextList(out _))
            return loader.NextBlob(plainKind, out var bytes) && bytes.TryCopyTo(Bytes(items));
        var fits = true;
        foreach (ref var item in items)
            fits &= loader.LoadOrSkip(Item, ref Member.Place(ref item));
        return fits;
    }

    static Span<byte> Bytes(Span<T> items) =>
        MemoryMarshal.CreateSpan(ref Member.Place(ref MemoryMarshal.GetReference(items)), checked(items.Length * Size));
}

/// <summary>An array of any rank. Like every collection it is a list of two: its shape, and its items.</summary>
sealed class ArrayContents<T>(Type type) : Contents(type)
{
    readonly int rank = type.GetArrayRank();
    readonly Run<T> items = new();
    readonly Run<int> lengths = new();

    public override IEnumerable<(Member?, Keeper)> Parts => [(null, items.Item)];

    public override void Save(Saver saver, object target)
    {
        Span<int> shape = stackalloc int[rank > 1 ? rank : 0];
        for (var axis = 0; axis < shape.Length; axis++)
            shape[axis] = ((Array)target).GetLength(axis);
        saver.Begin(Tag.List, 2);
        lengths.Save(saver, shape);
        items.Save(saver, Flat((Array)target));
    }

    public override object? Load(ref Loader loader, Spot spot, object? initial)
    {
        var shape = rank > 1 ? new int[rank] : [];
        if (!loader.NextList(out _) || lengths.Count(loader) != shape.Length || !lengths.Load(ref loader, shape))
            return null;
        var count = items.Count(loader);
        if (count < 0)
            return null;
        var array = rank > 1 ? Array.CreateInstance(typeof(T), shape) : new T[count];
        loader.Objects[spot] = array;
        return array.Length == count && items.Load(ref loader, Flat(array)) ? array : null;
    }

    static Span<T> Flat(Array array) =>
        MemoryMarshal.CreateSpan(ref Member.At<T>(ref MemoryMarshal.GetArrayDataReference(array)), array.Length);
}

/// <summary>A list, queue, stack, set or dictionary, with its order. Its shape is its <see cref="Gaps"/>.</summary>
sealed class CollectionContents<T>(Type type) : Contents(type)
{
    readonly Type type = type;
    readonly Run<T> items = new();
    readonly Run<int> shape = new();
    readonly Gaps? gaps = Gaps.Of(type);

    public override IEnumerable<(Member?, Keeper)> Parts => [(null, items.Item)];

    public override void Save(Saver saver, object target)
    {
        saver.Begin(Tag.List, 2);
        shape.Save(saver, gaps?.Read(target));
        items.Save(saver, target is List<T> list ? CollectionsMarshal.AsSpan(list) : ((IEnumerable<T>)target).ToArray());
    }

    public override object? Load(ref Loader loader, Spot spot, object? initial)
    {
        if (!loader.NextList(out _) || shape.Count(loader) is not (>= 0 and var gapCount))
            return null;
        var free = gapCount > 0 ? new int[gapCount] : [];
        if (!shape.Load(ref loader, free) || items.Count(loader) is not (>= 0 and var count))
            return null;
        var target = loader.Objects[spot] = Create(initial);
        if (target is List<T> list)
        {
            CollectionsMarshal.SetCount(list, count);
            return items.Load(ref loader, CollectionsMarshal.AsSpan(list)) ? list : null;
        }
        var loaded = new T[count];
        if (!items.Load(ref loader, loaded))
            return null;
        gaps?.Prepare(target, count, free);
        return Fill(target, loaded) ? target : null;
    }

    object Create(object? initial)
    {
        if (type == typeof(List<T>))
            return new List<T>();
        var comparer = initial?.GetType() == type ? type.GetProperty("Comparer")?.GetValue(initial) : null;
        return comparer is null ? Activator.CreateInstance(type)! : Activator.CreateInstance(type, comparer)!;
    }

    static bool Fill(object target, T[] loaded)
    {
        if (target is Stack<T>)
            Array.Reverse(loaded);
        Action<T> add = target switch
        {
            Stack<T> stack => stack.Push,
            Queue<T> queue => queue.Enqueue,
            _ => ((ICollection<T>)target).Add,
        };
        try
        {
            Array.ForEach(loaded, add);
            return true;
        }
        catch (Exception error) when (error is ArgumentException or InvalidOperationException)
        {
            // The keys' type has changed so that two are equal, or cannot be ordered.
            return false;
        }
    }
}
