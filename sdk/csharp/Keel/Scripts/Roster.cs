using System.Reflection;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>Every script class, and the requests of the <c>scripting</c> module.</summary>
static class Roster
{
    static readonly List<Fault> faults = [];
    /// <summary>The classes that the present snapshot has read. They share one <see cref="Saver"/>.</summary>
    static readonly HashSet<ScriptClass> saved = [];
    static readonly List<Script> restored = [];
    static readonly Saver saver = new();
    static ScriptClass[] classes = [];
    static Dictionary<string, ScriptClass> byName = [];
    static Dictionary<uint, ScriptClass> byKey = [];

    public static List<ClassInfo> Infos => [.. classes.Select(each => each.Info)];

    public static string NameOf(Type type) => type.GetCustomAttribute<NamedAttribute>()?.Name ?? type.Name;

    public static void Replace(ScriptClass[] next)
    {
        EndSnapshot();
        Newcomers.Drop();
        restored.Clear();
        (classes, byName, byKey) = (next, next.ToDictionary(each => each.Name), []);
        foreach (var (name, each) in next.SelectMany(each => each.Was.Select(name => (name, each))).Concat(next.Select(c => (c.Name, c))))
            byKey[Keeper.Hash(name)] = each;
    }

    public static Script? Find(Spot spot) => byKey.GetValueOrDefault(spot.Class)?.Find(spot.Entity);

    /// <summary>The script that a saved reference stands for, whether or not it has started.</summary>
    public static Script? Resolve(Spot spot) =>
        Find(spot) ?? (byKey.TryGetValue(spot.Class, out var owner) ? Newcomers.Await(owner, spot.Entity) : null);

    public static T? Find<T>(Entity entity) where T : Script
    {
        Bridge.Begin(seesTransforms: false);
        foreach (var each in classes)
            if (each.Layout.Type.IsAssignableTo(typeof(T)) && each.Find(entity) is T script)
                return script;
        foreach (var each in classes)
            if (each.Layout.Type.IsAssignableTo(typeof(T)) && Newcomers.Reach(each, entity) is T script)
                return script;
        return null;
    }

    public static void Serve(Request request, ref Reader input, Writer output)
    {
        var name = input.TakeText();
        var owner = byName.GetValueOrDefault(name) ?? throw new KeelException($"there is no C# class `{name}`");
        if (request is not (Request.Read or Request.Stirred))
            EndSnapshot();
        if (request is Request.Reset or Request.Add or Request.Remove or Request.Write)
            owner.Watch.Forget();
        switch (request)
        {
            case Request.Reset: owner.Reset(); break;
            case Request.Add: Add(owner, ref input); break;
            case Request.Remove: owner.Remove(Entities(ref input)); break;
            case Request.Halt: Halt(owner, Entities(ref input)); break;
            case Request.Read: Read(owner, input.Take<Part>(), Entities(ref input), output); break;
            case Request.Write: Write(owner, input.Take<Part>(), Entities(ref input), new(input.TakeCounted())); break;
            case Request.Stirred: output.Put(owner.Watch.Stirred(owner.Scripts)); break;
            default: Run(owner, request, ref input, output); break;
        }
    }

    /// <summary>Readies the scripts for code to run. State is read only now, since one script's may lie in another's row.</summary>
    public static void Wake()
    {
        EndSnapshot();
        ReadRestored();
    }

    public static ReadOnlySpan<Entity> Entities(scoped ref Reader input) =>
        MemoryMarshal.Cast<byte, Entity>(input.TakeRaw(input.Take<int>() * sizeof(ulong)));

    static void Run(ScriptClass owner, Request request, ref Reader input, Writer output)
    {
        Host.BeginBatch(ref input);
        faults.Clear();
        try
        {
            if (request == Request.Tick)
                owner.Tick(input.Take<bool>(), faults);
            else
                for (var left = input.Take<int>(); left > 0; left--)
                    owner.Notify(Packer<Event>.Unpack(ref input), faults);
        }
        finally
        {
            Host.EndBatch();
        }
        Packer<List<Fault>>.Pack(output, faults);
    }

    static void Add(ScriptClass owner, ref Reader input)
    {
        Host.Time = Packer<Time>.Unpack(ref input);
        owner.Add(Entities(ref input));
    }

    static void Halt(ScriptClass owner, ReadOnlySpan<Entity> entities)
    {
        foreach (var entity in entities)
            owner.Get(entity).Halted = true;
    }

    static void Read(ScriptClass owner, Part part, ReadOnlySpan<Entity> entities, Writer rows)
    {
        if (part == Part.Private)
            ReadRestored();
        else if (!entities.IsEmpty)
            owner.Watch.Forget();
        foreach (var entity in entities)
        {
            if (part == Part.Public)
                owner.Layout.Pack(rows, [owner.Get(entity)]);
            else
                owner.Show(rows, owner.Get(entity));
        }
        if (entities.IsEmpty && part == Part.Public)
            owner.Layout.Pack(rows, owner.Scripts);
        else if (entities.IsEmpty)
        {
            if (saved.Contains(owner))
                EndSnapshot();
            saved.Add(owner);
            owner.Save(rows, saver);
        }
    }

    static void Write(ScriptClass owner, Part part, ReadOnlySpan<Entity> entities, Reader rows)
    {
        foreach (var entity in entities)
        {
            var script = owner.Get(entity);
            if (part == Part.Public)
                owner.Layout.Update(ref rows, script);
            else if ((script.Saved = owner.TakeState(ref rows)) is not null)
                restored.Add(script);
        }
    }

    static void ReadRestored()
    {
        if (restored.Count > 0)
            Restore([.. restored.Where(script => script is { Class: not null, Saved: not null })]);
    }

    static void Restore(Script[] scripts)
    {
        restored.Clear();
        var (objects, published) = (new Dictionary<Spot, object>(), new Writer());
        foreach (var script in scripts)
        {
            var (owner, layout) = (script.Class!, script.Class!.Layout);
            published.Length = 0;
            layout.Pack(published, [script]);
            var loader = new Loader(owner.Spot(script.Entity), script.Saved, objects);
            layout.State.Load(ref loader, ref Member.Start(script));
            // Where the world says otherwise of a public field, the world is right.
            var row = new Reader(published.Written);
            layout.Update(ref row, script);
        }
        Array.ForEach(scripts, script => script.Saved = null);
    }

    static void EndSnapshot()
    {
        saved.Clear();
        saver.Spots.Clear();
    }
}
