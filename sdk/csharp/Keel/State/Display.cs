using System.Collections;

namespace Keel;

/// <summary>A private field as a person reads it in the inspector. What is deep or long is cut short.</summary>
static class Display
{
    const int MaxDepth = 4;
    const int MaxItems = 64;

    public static Value Of(object? shown, int depth = MaxDepth) => shown switch
    {
        null => default,
        Value value => value,
        bool truth => truth,
        float number => Value.From(number),
        double number => number,
        sbyte or byte or short or ushort or int or uint or long => Convert.ToInt64(shown),
        Enum member => Member.SnakeCase(member.ToString()),
        Vec2 vector => vector,
        Vec3 vector => vector,
        Quat rotation => Value.From(rotation),
        Entity entity => entity,
        Script script => $"{script.GetType().Name} of {script.Entity}",
        IConvertible or Asset => shown.ToString(),
        _ when depth == 0 || Contents.For(shown.GetType()) is null => shown.GetType().Name,
        IEnumerable items when shown is Array || shown.GetType().Namespace == typeof(List<>).Namespace =>
            Value.List(items.Cast<object?>().Take(MaxItems).Select(item => Of(item, depth - 1))),
        _ => Value.Map(Member.FieldsOf(shown.GetType()).Select(field => (Label(field), Of(field.GetValue(shown), depth - 1)))),
    };

    public static string Label(System.Reflection.FieldInfo field) => Member.SnakeCase(Member.NameOf(field).TrimStart('_'));
}
