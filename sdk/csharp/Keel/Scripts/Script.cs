namespace Keel;

/// <summary>Gameplay code on an entity. A scene adds the class <c>Player</c> as the component <c>script.Player</c>.</summary>
/// <remarks>
/// Public fields are saved in scenes and shown in the inspector. Private ones survive a reload and are part of snapshots.
/// An exception stops that one instance until the next reload; it still gets its <see cref="OnDestroy"/>.
/// </remarks>
public abstract class Script : Scripted
{
    /// <summary>Null once it has been destroyed.</summary>
    [NonSerialized] internal ScriptClass? Class;
    /// <summary>Private state that has been brought back, and not yet read.</summary>
    [NonSerialized] internal byte[]? Saved;
    [NonSerialized] internal bool Halted;

    /// <summary>The length of a step in seconds.</summary>
    public static float Dt => Host.Time.Dt;

    /// <summary>Whether it has been destroyed. A reference to it can still be read.</summary>
    public bool IsDestroyed => Class is null;

    /// <summary>Play has begun, or the script has been added or enabled. A reload doesn't call it again.</summary>
    protected internal virtual void OnCreate() { }

    /// <summary>Each fixed step, before physics.</summary>
    protected internal virtual void OnUpdate() { }

    /// <summary>Each drawn frame, also while paused. It may draw and write presentation components, and changes no saved field.</summary>
    protected internal virtual void OnFrame() { }

    /// <summary>Once for each <see cref="OnCreate"/>, while the entity can still be read.</summary>
    protected internal virtual void OnDestroy() { }

    /// <summary>The entity's collider, or one of its body's, has come to touch another.</summary>
    protected internal virtual void OnCollisionBegin(Touch touch) { }

    /// <summary>They have parted, or the other is gone.</summary>
    protected internal virtual void OnCollisionEnd(Touch touch) { }

    /// <summary>The same as <see cref="OnCollisionBegin"/>, where either collider is a trigger.</summary>
    protected internal virtual void OnOverlapBegin(Touch touch) { }

    /// <summary>The same as <see cref="OnCollisionEnd"/>, where either collider is a trigger.</summary>
    protected internal virtual void OnOverlapEnd(Touch touch) { }

    /// <summary>A message has come, for this entity or for all.</summary>
    protected internal virtual void OnMessage(Note note) { }

    /// <summary>A timer from <see cref="Scripted.After"/> or <see cref="Scripted.Every"/> is due.</summary>
    protected internal virtual void OnTimer(string name) { }

    /// <summary>The entity's senses have found a target.</summary>
    protected internal virtual void OnPerceived(Percept percept) { }

    /// <summary>They no longer sense it, and it is remembered.</summary>
    protected internal virtual void OnLost(Percept percept) { }

    /// <summary>The memory of it has run out.</summary>
    protected internal virtual void OnForgotten(Percept percept) { }
}
