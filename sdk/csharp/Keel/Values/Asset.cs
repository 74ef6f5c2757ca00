namespace Keel;

/// <summary>Names an asset: a path in the project, a handle, or <c>builtin:NAME</c>. Empty means none.</summary>
public readonly record struct Asset
{
    readonly string? name;

    /// <summary>The asset of this name.</summary>
    public Asset(string name) => this.name = name is "" ? null : name;

    /// <summary>The asset of this name.</summary>
    public static implicit operator Asset(string name) => new(name);

    /// <summary>Its name.</summary>
    public override string ToString() => name ?? "";
}
