using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Keel;

/// <summary>A class of scripts and its instances, in order of entity id.</summary>
sealed class ScriptClass
{
    /// <summary>The private field that holds the state. The others are there to be shown, and are null in a snapshot.</summary>
    const string StateField = "$state";

    readonly List<Script> scripts = [];
    readonly FieldInfo[] shown;
    readonly bool hasUpdate, hasFrame;
    readonly uint key;

    public ScriptClass(Type type)
    {
        (Layout, Name, Was) = (new(type), Roster.NameOf(type), type.GetCustomAttribute<WasAttribute>()?.Names ?? []);
        (hasUpdate, hasFrame, key) = (Overrides(nameof(Script.OnUpdate)), Overrides(nameof(Script.OnFrame)), Keeper.Hash(Name));
        Watch = new(Layout.Words);
        shown = [.. Layout.Private.DistinctBy(Display.Label)];
        var names = shown.Select(Display.Label).Append(StateField);
        var privately = Value.Map(("record", Value.Map(names.Select(name => (name, (Value)"any")))));
        Info = new() { Name = Name, Doc = Layout.Doc, Was = [.. Was], Public = Layout.Schema, Private = privately };
        Shape = Packer<List<Value>>.ToBytes([Layout.Schema, privately]);
    }

    public string Name { get; }
    public string[] Was { get; }
    public Layout Layout { get; }
    public Watch Watch { get; }
    public ClassInfo Info { get; private set; }
    /// <summary>Both records, packed, by which <c>scripting</c> checks a row.</summary>
    public byte[] Shape { get; }
    public ReadOnlySpan<Script> Scripts => CollectionsMarshal.AsSpan(scripts);

    public Spot Spot(Entity entity) => new(entity, key);

    public Script Create(Entity entity)
    {
        var script = (Script)Layout.Create();
        (script.Owner, script.Class) = (entity, this);
        return script;
    }

    public Script? Find(Entity entity)
    {
        var (low, high) = (0, scripts.Count);
        while (low < high)
            (low, high) = (low + high) / 2 is var middle && scripts[middle].Entity.Id < entity.Id ? (middle + 1, high) : (low, middle);
        return low < scripts.Count && scripts[low].Entity == entity ? scripts[low] : null;
    }

    public Script Get(Entity entity) => Find(entity) ?? throw new KeelException($"entity {entity} has no `{Name}`");

    public void Reset()
    {
        scripts.ForEach(script => script.Class = null);
        scripts.Clear();
        Newcomers.Drop();
        Info = Info with { Adopted = true };
    }

    public void Add(ReadOnlySpan<Entity> entities)
    {
        var isInOrder = scripts is not [.., var last] || entities is not [var first, ..] || last.Entity.Id < first.Id;
        foreach (var entity in entities)
            scripts.Add(Newcomers.Admit(this, entity));
        if (!isInOrder)
            scripts.Sort((a, b) => a.Entity.Id.CompareTo(b.Entity.Id));
    }

    public void Remove(ReadOnlySpan<Entity> entities)
    {
        foreach (var entity in entities)
            Find(entity)?.Class = null;
        scripts.RemoveAll(script => script.Class is null);
    }

    public void Save(Writer rows, Saver saver)
    {
        foreach (var script in scripts)
        {
            rows.Extend(shown.Length).Clear();
            rows.Put(ValueKind.Bytes);
            saver.SaveRow(rows, Spot(script.Entity), Layout.State, script);
        }
    }

    public void Show(Writer rows, Script script)
    {
        foreach (var field in shown)
            Display.Of(field.GetValue(script)).Pack(rows);
        rows.Put(ValueKind.Null);
    }

    /// <summary>The state in a row of private fields, if there is any.</summary>
    public byte[]? TakeState(ref Reader rows)
    {
        foreach (var _ in shown)
            Value.Unpack(ref rows);
        return Value.Unpack(ref rows).AsBytes;
    }

    public void Tick(bool frame, List<Fault> faults)
    {
        if (!(frame ? hasFrame : hasUpdate))
            return;
        Transforms.BeginBatch(frame ? 0 : scripts.Count);
        for (var next = 0; next < scripts.Count; next++)
        {
            try
            {
                RunFrom(Scripts, ref next, frame);
            }
            catch (Exception error)
            {
                Stop(scripts[next], error, faults);
            }
        }
    }

    public void Notify(in Event given, List<Fault> faults)
    {
        var script = Get(given.Entity);
        try
        {
            if (!script.Halted || given.Callback == Callback.Destroy)
                Call(script, given);
        }
        catch (Exception error)
        {
            Stop(script, error, faults);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    static void RunFrom(ReadOnlySpan<Script> scripts, ref int next, bool frame)
    {
        for (var at = next; (uint)at < (uint)scripts.Length; next = ++at)
        {
            var script = scripts[at];
            if (script.Halted)
                continue;
            if (frame)
                script.OnFrame();
            else
                script.OnUpdate();
        }
    }

    static void Call(Script script, in Event given)
    {
        switch (given)
        {
            case { Callback: Callback.Create }: script.OnCreate(); break;
            case { Callback: Callback.Destroy }: script.OnDestroy(); break;
            case { Callback: Callback.CollisionBegin, Touch: { } touch }: script.OnCollisionBegin(touch); break;
            case { Callback: Callback.CollisionEnd, Touch: { } touch }: script.OnCollisionEnd(touch); break;
            case { Callback: Callback.OverlapBegin, Touch: { } touch }: script.OnOverlapBegin(touch); break;
            case { Callback: Callback.OverlapEnd, Touch: { } touch }: script.OnOverlapEnd(touch); break;
            case { Callback: Callback.Message, Note: { } note }: script.OnMessage(note); break;
            case { Callback: Callback.Timer }: script.OnTimer(given.Timer); break;
            case { Callback: Callback.Perceived, Percept: { } percept }: script.OnPerceived(percept); break;
            case { Callback: Callback.Lost, Percept: { } percept }: script.OnLost(percept); break;
            case { Callback: Callback.Forgotten, Percept: { } percept }: script.OnForgotten(percept); break;
        }
    }

    static void Stop(Script script, Exception error, List<Fault> faults)
    {
        script.Halted = true;
        faults.Add(new() { Entity = script.Entity, Message = Trace.Of(error) });
    }

    bool Overrides(string callback) => Layout.Type.GetMethods(BindingFlags.Instance | BindingFlags.NonPublic)
        .Any(method => method.Name == callback && method.DeclaringType != typeof(Script));
}
