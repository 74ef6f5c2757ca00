using System.Collections;
using System.Reflection;

namespace Keel;

/// <summary>Names what a reload or a rewind would lose.</summary>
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
