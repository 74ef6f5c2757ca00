using System.Collections;
using System.Reflection;

namespace Keel;

/// <summary>Names what a reload or a rewind would lose, and what would never run.</summary>
static class Audit
{
    const string Advice = "mark it [NonSerialized] if that is as it should be";

    public static IEnumerable<string> Fields(Type owner, Keeper keeper) => Walk(owner.Name, keeper, []);

    public static IEnumerable<string> Statics(IEnumerable<Type> types) =>
        from type in types
        where !type.Name.StartsWith('<')
        from field in type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
        where Member.IsSaved(field) && !field.IsLiteral && (!field.IsInitOnly || CanGrow(field.FieldType))
        select $"`{type.Name}.{Member.NameOf(field)}` is a mutable static, which a reload resets and a rewind leaves alone; "
            + $"move it to a script or to World.SetGlobal, or {Advice}";

    /// <summary>Methods that another engine would call by their names, in a script that has none of Keel's callbacks.</summary>
    public static IEnumerable<string> Callbacks(Type script)
    {
        var methods = script.GetMethods(BindingFlags.Instance | BindingFlags.NonPublic).Where(each => each.DeclaringType != typeof(Script));
        if (methods.Any(method => method.GetBaseDefinition().DeclaringType == typeof(Script)))
            return [];
        return from method in methods
               let callback = Counterpart(method.Name)
               where callback is not null
               select $"Keel never calls `{script.Name}.{method.Name}`; override `{callback}` instead";
    }

    /// <summary>A type's name as the source has it.</summary>
    public static string Spelling(Type type) => type.IsGenericType
        ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GenericTypeArguments.Select(Spelling))}>"
        : type.Name;

    static string? Counterpart(string method) => method switch
    {
        "Awake" or "Start" or "_Ready" => nameof(Script.OnCreate),
        "Update" or "FixedUpdate" or "LateUpdate" or "_Process" or "_PhysicsProcess" => nameof(Script.OnUpdate),
        "OnCollisionEnter" => nameof(Script.OnCollisionBegin),
        "OnTriggerEnter" => nameof(Script.OnOverlapBegin),
        _ => null,
    };

    static bool CanGrow(Type type) =>
        type.IsClass && type.Namespace == typeof(List<>).Namespace && type.IsAssignableTo(typeof(IEnumerable));

    static IEnumerable<string> Walk(string path, Keeper keeper, HashSet<Keeper> seen)
    {
        if (keeper is Unkept unkept)
            return [$"`{path}` holds a `{unkept.Type}`, which cannot be saved, so a reload or a rewind resets it; {Advice}"];
        return seen.Add(keeper)
            ? keeper.Parts.SelectMany(part => Walk(part.Member is null ? path : $"{path}.{part.Member.Name}", part.Keeper, seen))
            : [];
    }
}
