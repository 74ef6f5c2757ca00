using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

namespace Keel;

/// <summary>Tells whether any public field of a class has changed, for much less than packing them all.</summary>
sealed class Watch(nint[]? words)
{
    /// <summary>Sixteen bytes of an instance each, with a mask of the public words in them.</summary>
    readonly (nint Offset, Vector128<int> Mask)[]? windows = words is null ? null : [.. Cover(words)];
    Vector128<int>[] seen = [];
    /// <summary>The count of batches when it last looked; null if what it saw then no longer stands.</summary>
    ulong? looked;

    /// <summary>The instances have come or gone, or the engine has read or written one.</summary>
    public void Forget() => looked = null;

    public bool Stirred(ReadOnlySpan<Script> scripts)
    {
        if (looked == Host.Batches)
            return false;
        var stirred = looked is null || windows is null;
        looked = Host.Batches;
        if (seen.Length < windows?.Length * scripts.Length)
            seen = new Vector128<int>[2 * windows!.Length * scripts.Length];
        for (var at = 0; at < windows?.Length; at++)
            stirred |= Look(scripts, windows[at].Offset, windows[at].Mask, seen.AsSpan(at * scripts.Length, scripts.Length));
        return stirred;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static bool Look(ReadOnlySpan<Script> scripts, nint offset, Vector128<int> mask, Span<Vector128<int>> seen)
    {
        var differs = false;
        for (var at = 0; at < scripts.Length; at++)
        {
            var now = Vector128.LoadUnsafe(ref Unsafe.Add(ref Member.Start(scripts[at]), offset)).AsInt32() & mask;
            if (now != seen[at])
                (seen[at], differs) = (now, true);
        }
        return differs;
    }

    // A window ends at a public word. Script's own fields come before those, so it starts inside the object too.
    static IEnumerable<(nint, Vector128<int>)> Cover(nint[] words)
    {
        for (var left = words; left.Length > 0;)
        {
            var start = left.Max() - 12;
            var inside = Enumerable.Range(0, 4).Select(lane => start + 4 * lane).ToArray();
            yield return (start, Vector128.Create(Array.ConvertAll(inside, offset => left.Contains(offset) ? -1 : 0)));
            left = [.. left.Except(inside)];
        }
    }
}
