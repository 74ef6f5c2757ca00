namespace Keel;

/// <summary>An entity's id. It is never given twice in a scene, so a handle to one that is gone is an error and never another.</summary>
public readonly record struct Entity(ulong Id)
{
    /// <summary>No entity, which is also the default.</summary>
    public static Entity None => default;

    /// <summary>Whether it is in the world.</summary>
    public bool Exists => WorldService.Identity(this) is not null;

    /// <summary>Its name, which is empty if it has none.</summary>
    public string Name
    {
        get => Identity.Name;
        set => WorldService.SetIdentity(this, Identity with { Name = value });
    }

    /// <summary>A copy of its tags.</summary>
    public IReadOnlyList<string> Tags
    {
        get => Identity.Tags;
        set => WorldService.SetIdentity(this, Identity with { Tags = [.. value] });
    }

    /// <summary>The entity that its transform is relative to, or <see cref="None"/>.</summary>
    public Entity Parent
    {
        get => Identity.Parent;
        set => WorldService.SetIdentity(this, Identity with { Parent = value });
    }

    /// <summary>Its children, in order of id.</summary>
    public List<Entity> Children => WorldService.Children(this);

    /// <summary>Where it is in the world, through its parents.</summary>
    public Placement Placement => WorldService.Placements([this])[0];

    /// <summary>Its position, relative to its parent.</summary>
    public Vec3 Position
    {
        get => Transforms.GetPosition(this);
        set => Transforms.SetPosition(this, value);
    }

    /// <summary>Its rotation, relative to its parent.</summary>
    public Quat Rotation
    {
        get => Transforms.GetRotation(this);
        set => Transforms.SetRotation(this, value);
    }

    /// <summary>Its stretch along each of its own axes.</summary>
    public Vec3 Scale
    {
        get => Transforms.GetScale(this);
        set => Transforms.SetScale(this, value);
    }

    Identity Identity => WorldService.Identity(this) ?? throw Lacks("");

    /// <summary>Removes it and its descendants when this phase ends. It is safe from any callback.</summary>
    public void Destroy() => WorldService.Despawn([this]);

    /// <summary>A copy of a component. Change it, and <see cref="Set{T}"/> it.</summary>
    /// <exception cref="KeelException">The entity is gone, or lacks the component.</exception>
    public T Get<T>() where T : struct => View<T>.Read(this) ?? throw Lacks(View<T>.Name);

    /// <summary>A copy of a component, or null.</summary>
    public T? Find<T>() where T : struct => View<T>.Read(this);

    /// <summary>Writes a component, adding it if it is missing. Fields that <typeparamref name="T"/> lacks are left as they are.</summary>
    public void Set<T>(in T component) where T : struct => View<T>.Write(this, component);

    /// <summary>Removes a component when this phase ends.</summary>
    public void Remove<T>() where T : struct => Remove(View<T>.Name);

    /// <summary>Turns a component on or off.</summary>
    public void Enable<T>(bool enabled) where T : struct => Enable(View<T>.Name, enabled);

    /// <summary>The fields of any component, by its name in scenes; null if the entity lacks it.</summary>
    public Value Get(string component) => WorldService.Value(component, this);

    /// <summary>Writes some fields of any component, adding it if it is missing.</summary>
    public void Set(string component, Value fields) => WorldService.SetValue(component, this, fields);

    /// <summary>Removes any component when this phase ends. A script's is <c>script.CLASS</c>.</summary>
    public void Remove(string component) => WorldService.Remove(component, this);

    /// <summary>Turns any component on or off.</summary>
    public void Enable(string component, bool enabled) => WorldService.Enable(component, this, enabled);

    /// <summary>Whether this peer may write a component. Without a network it always may.</summary>
    public bool HasAuthority(string component) => WorldService.HasAuthority(component, this);

    /// <summary>Its script of this class, or of one derived from it.</summary>
    /// <exception cref="KeelException">The entity is gone, or has none.</exception>
    public T GetScript<T>() where T : Script => FindScript<T>() ?? throw Lacks($"script.{typeof(T).Name}");

    /// <summary>Its script of this class, or of one derived from it, or null.</summary>
    public T? FindScript<T>() where T : Script => Roster.Find<T>(this);

    /// <summary>Gives it a script, whose fields can be set at once. <c>OnCreate</c> runs when this phase ends.</summary>
    public T AddScript<T>() where T : Script, new()
    {
        SetFields(Roster.NameOf(typeof(T)), Value.Map());
        return GetScript<T>();
    }

    /// <summary>The public fields of its script in any language; null if it has no such script.</summary>
    public Value Fields(string script)
    {
        Newcomers.Publish();
        return Scripting.Fields(this, script);
    }

    /// <summary>Writes some public fields of its script in any language, adding the script if it is missing.</summary>
    public void SetFields(string script, Value fields)
    {
        Newcomers.Publish();
        Scripting.SetFields(this, script, fields);
        Newcomers.Refresh(this);
    }

    /// <summary>Its id, as commands spell it.</summary>
    public override string ToString() => $"{Id}";

    internal KeelException Lacks(string component) =>
        new(this == None ? "the entity is unset" : Exists ? $"entity {Id} has no `{component}`" : $"there is no entity {Id}");
}
