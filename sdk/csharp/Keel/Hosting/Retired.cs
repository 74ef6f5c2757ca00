using System.Runtime.Loader;

namespace Keel;

/// <summary>The builds that have been told to unload, until they have.</summary>
static class Retired
{
    /// <summary>Unloading takes a few collections, each of which frees what the last one finalized.</summary>
    const int Collections = 10;

    static readonly List<WeakReference> leaving = [];
    static readonly List<WeakReference> pinned = [];

    public static int Alive
    {
        get
        {
            lock (leaving)
            {
                pinned.RemoveAll(context => !context.IsAlive);
                return leaving.Count + pinned.Count;
            }
        }
    }

    public static void Add(AssemblyLoadContext context)
    {
        ForgetLastException();
        lock (leaving)
            leaving.Add(new(context, trackResurrection: true));
        context.Unload();
    }

    /// <summary>Collects until the builds retired so far are gone, and counts those that stay. Any thread.</summary>
    public static int Sweep()
    {
        WeakReference[] watched;
        lock (leaving)
            watched = [.. leaving];
        for (var round = 0; round < Collections && watched.Any(context => context.IsAlive); round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        var staying = Array.FindAll(watched, context => context.IsAlive);
        lock (leaving)
        {
            leaving.RemoveAll(watched.Contains);
            pinned.AddRange(staying);
        }
        return staying.Length;
    }

    // A thread keeps the last exception thrown on it, and with that the code of its frames.
    static void ForgetLastException()
    {
        try
        {
            throw new OperationCanceledException();
        }
        catch (OperationCanceledException)
        {
        }
    }
}
