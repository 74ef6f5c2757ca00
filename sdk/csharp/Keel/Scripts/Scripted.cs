using System.Runtime.CompilerServices;

namespace Keel;

/// <summary>What a script and a tree node have in common: they act for one entity.</summary>
public abstract class Scripted
{
    internal Entity Owner;

    private protected Scripted() { }

    /// <summary>The entity that it acts for.</summary>
    /// <remarks>It is a reference because C# refuses <c>Entity.Name = "door"</c> on a property's copy.</remarks>
    public ref readonly Entity Entity => ref Owner;

    /// <summary>The entity's position, relative to its parent.</summary>
    public Vec3 Position
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Transforms.GetPosition(Entity);
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        set => Transforms.SetPosition(Entity, value);
    }

    /// <summary>The entity's rotation, relative to its parent.</summary>
    public Quat Rotation
    {
        get => Entity.Rotation;
        set => Entity.Rotation = value;
    }

    /// <summary>Adds to the entity's position.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Translate(Vec3 offset) => Transforms.Translate(Entity, offset);

    /// <summary>Turns the entity about its own axes.</summary>
    public void Rotate(Quat turn) => Rotation = (Rotation * turn).Normalize();

    /// <summary>One of the keys of the entity's blackboard.</summary>
    public T Key<T>(string key) => Blackboards.Get(Entity, key).As<T>();

    /// <summary>Writes one of the keys of the entity's blackboard.</summary>
    public void SetKey(string key, Value value) => Blackboards.Set(Entity, key, value);

    /// <summary>Sends a message to an entity's scripts. It arrives when this phase ends.</summary>
    public void Send(Entity to, string name, Value value = default) => Scripting.Send(
        Entity, to != Entity.None ? to : throw new KeelException($"the message `{name}` is addressed to an unset entity"), name, value);

    /// <summary>Sends a message to every script.</summary>
    public void Broadcast(string name, Value value = default) => Scripting.Send(Entity, Entity.None, name, value);

    /// <summary>Has <c>OnTimer</c> called once with this name. It replaces a timer of the same name.</summary>
    public void After(float seconds, string name) => Scripting.StartTimer(Entity, TimerOwner, new() { Name = name, Seconds = seconds });

    /// <summary>The same, again and again.</summary>
    public void Every(float seconds, string name) =>
        Scripting.StartTimer(Entity, TimerOwner, new() { Name = name, Seconds = seconds, Repeat = true });

    /// <summary>Stops a timer.</summary>
    public void Cancel(string name) => Scripting.CancelTimer(Entity, TimerOwner, name);

    /// <summary>A node's timer goes to all of the entity's scripts.</summary>
    string TimerOwner => this is Script script ? script.Class?.Name ?? throw new KeelException("this script has been destroyed") : "";
}
