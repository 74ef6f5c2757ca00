namespace Keel;

/// <summary>Gives a field, a class or an enum's member its name in scenes, trees and commands.</summary>
/// <remarks>Without it, the field <c>TopSpeed</c> is <c>top_speed</c>.</remarks>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Class, Inherited = false)]
public sealed class NamedAttribute(string name) : Attribute
{
    /// <summary>The name.</summary>
    public string Name { get; } = name;
}

/// <summary>The former names of a field or a script's class, as they stood in the source. Values then outlive the renaming.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Class, Inherited = false)]
public sealed class WasAttribute(params string[] names) : Attribute
{
    /// <summary>The names.</summary>
    public string[] Names { get; } = names;
}

/// <summary>What a class or a public field is for, as the editor shows it.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Class, Inherited = false)]
public sealed class DocAttribute(string text) : Attribute
{
    /// <summary>The text.</summary>
    public string Text { get; } = text;
}

/// <summary>Describes a public field to the inspector and to the checks of a scene.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class FieldAttribute : Attribute
{
    /// <summary>The kind of asset that it names. In a tree node, <c>key</c> or <c>key:TYPE</c> makes text the name of a key.</summary>
    public string Holds { get; set; } = "";
    /// <summary>The unit shown to people.</summary>
    public string Unit { get; set; } = "";
    /// <summary>The least that each of its numbers may be.</summary>
    public double Min { get; set; } = double.NegativeInfinity;
    /// <summary>The most that each of its numbers may be.</summary>
    public double Max { get; set; } = double.PositiveInfinity;
}

/// <summary>Makes a struct a view of a component. Its public fields, which may be only some, are bound by name.</summary>
[AttributeUsage(AttributeTargets.Struct)]
public sealed class ComponentAttribute(string name) : Attribute
{
    /// <summary>The component's name in scenes.</summary>
    public string Name { get; } = name;
    /// <summary>The version of the component that the struct was written for.</summary>
    public uint Version { get; set; } = 1;
}

/// <summary>Makes a struct a message on a topic.</summary>
[AttributeUsage(AttributeTargets.Struct)]
public sealed class MessageAttribute(string topic) : Attribute
{
    /// <summary>The topic's name.</summary>
    public string Topic { get; } = topic;
}
