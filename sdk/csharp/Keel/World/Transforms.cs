using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>The world's transforms, borrowed across a batch of updates so that moving an entity is a store and not a call.</summary>
/// <remarks>They go back before any call that could see them, so a script reads its own writes at once.</remarks>
static unsafe class Transforms
{
    /// <summary>Fewer callbacks than this don't earn a lease back.</summary>
    const int LeastBatch = 16;
    /// <summary>After a lease is cut short, this many accesses are calls. Each further one waits four times as long.</summary>
    const int FirstPatience = 64;

    readonly record struct Run(int Length, int First);

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    readonly record struct Change(int Row, ulong Fields);

    static uint? lease;
    static Run* runs;
    static int runCount;
    static Entity* entities;
    static Vec3* positions, scales;
    static Quat* rotations;
    /// <summary>Null unless the world wants to know which rows changed.</summary>
    static Writer? changes;
    static Writer? spare;
    /// <summary>The row that was found last, and the end of its run. Both are zero with no lease.</summary>
    static int cursor, end;
    /// <summary>Counts down the accesses until the next lease; zero for never.</summary>
    static long wait, patience;

    public static void BeginBatch(int count) => (wait, patience) = (count >= LeastBatch && Host.Time.Simulating ? 1 : 0, FirstPatience);

    public static void EndBatch()
    {
        Release();
        wait = 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vec3 GetPosition(Entity entity) => Row(entity) is >= 0 and var row ? positions[row] : Read(entity).Position;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Quat GetRotation(Entity entity) => Row(entity) is >= 0 and var row ? rotations[row] : Read(entity).Rotation;

    public static Vec3 GetScale(Entity entity) => Row(entity) is >= 0 and var row ? scales[row] : Read(entity).Scale;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void SetPosition(Entity entity, Vec3 position)
    {
        if (Row(entity) is >= 0 and var row)
            Store(positions, row, 1, position);
        else
            Write(entity, position, null, null);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Translate(Entity entity, Vec3 offset)
    {
        if (Row(entity) is >= 0 and var row)
            Store(positions, row, 1, positions[row] + offset);
        else
            Shift(entity, offset);
    }

    public static void SetRotation(Entity entity, Quat rotation)
    {
        if (rotation != default && Row(entity) is >= 0 and var row)
            Store(rotations, row, 2, rotation);
        else
            Write(entity, null, rotation, null);
    }

    public static void SetScale(Entity entity, Vec3 scale)
    {
        if (Row(entity) is >= 0 and var row)
            Store(scales, row, 4, scale);
        else
            Write(entity, null, null, scale);
    }

    public static void Release()
    {
        if (lease is not { } id)
            return;
        (lease, cursor, end, wait, patience) = (null, 0, 0, patience, patience * 4);
        var call = Bridge.Begin(seesTransforms: false);
        call.PutText(Host.Module);
        call.Put(id);
        call.Put(1);
        call.PutCounted(changes is null ? [] : changes.Written);
        call.PutCounted([]);
        Bridge.Finish(ServiceId.WorldService, (uint)WorldService.Function.Release);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Transform Read(Entity entity) => entity.Get<Transform>();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Shift(Entity entity, Vec3 offset)
    {
        var transform = Read(entity);
        entity.Set(transform with { Position = transform.Position + offset });
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Write(Entity entity, Vec3? position, Quat? rotation, Vec3? scale)
    {
        var old = Read(entity);
        entity.Set(old with { Position = position ?? old.Position, Rotation = rotation ?? old.Rotation, Scale = scale ?? old.Scale });
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void Store<T>(T* column, int row, ulong field, T value) where T : unmanaged
    {
        if (changes is null)
            column[row] = value;
        else
            StoreWatched(column, row, field, value);
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static void StoreWatched<T>(T* column, int row, ulong field, T value) where T : unmanaged
    {
        if (!new Span<byte>(column + row, sizeof(T)).SequenceEqual(new Span<byte>(&value, sizeof(T))))
            changes!.Put(new Change(row, field));
        column[row] = value;
    }

    /// <summary>An entity's row, or -1 if the column is not borrowed or lacks it. A batch goes in the order of the rows.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int Row(Entity entity)
    {
        var row = cursor;
        if (row + 1 < end && entities[row + 1].Id == entity.Id)
            return cursor = row + 1;
        return row < end && entities[row].Id == entity.Id ? row : Seek(entity);
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static int Seek(Entity entity)
    {
        if (!Bridge.IsOpen || lease is null && !(wait > 0 && --wait == 0 && Borrow()))
            return -1;
        var (low, high) = (0, runCount);
        while (high - low > 1)
        {
            var middle = (low + high) / 2;
            (low, high) = entities[runs[middle].First].Id <= entity.Id ? (middle, high) : (low, middle);
        }
        var run = runCount > 0 ? runs[low] : default;
        var offset = new ReadOnlySpan<ulong>(entities + run.First, run.Length).BinarySearch(entity.Id);
        if (offset < 0)
            return -1;
        end = run.First + run.Length;
        return cursor = run.First + offset;
    }

    static bool Borrow()
    {
        var call = Bridge.Begin(seesTransforms: false);
        call.Put(1);
        call.PutCounted(View<Transform>.Shape);
        // Mutable, not optional, and not only the active ones.
        call.PutRaw([1, 0, 0]);
        var given = Bridge.Finish(ServiceId.WorldService, (uint)WorldService.Function.Lease);
        lease = given.Take<uint>();
        runs = (Run*)given.Take<ulong>();
        runCount = given.Take<int>();
        entities = (Entity*)given.Take<ulong>();
        // The counts of terms and of fields.
        given.Take<ulong>();
        positions = (Vec3*)given.Take<ulong>();
        rotations = (Quat*)given.Take<ulong>();
        scales = (Vec3*)given.Take<ulong>();
        changes = given.Take<bool>() ? spare ??= new() : null;
        changes?.Length = 0;
        return true;
    }
}
