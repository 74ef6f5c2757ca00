using System.Reflection;
using System.Runtime.CompilerServices;

namespace Keel;

/// <summary>Saves what is inside the objects of exactly one class, and makes them again.</summary>
abstract class Contents(Type type)
{
    static readonly ConditionalWeakTable<Type, Contents?> known = [];

    public string Name { get; } = type.AssemblyQualifiedName!;

    public abstract IEnumerable<(Member? Member, Keeper Keeper)> Parts { get; }

    public abstract void Save(Saver saver, object target);

    /// <summary>
    /// Makes the object, and notes it under its spot before it reads what that holds. Null if the state doesn't fit.
    /// <paramref name="initial"/> is what the field's initializer made, which has a collection's comparer.
    /// </summary>
    public abstract object? Load(ref Loader loader, Spot spot, object? initial);

    /// <summary>Null for a class that cannot be saved.</summary>
    public static Contents? For(Type type) => known.GetValue(type, Choose);

    static Contents? Choose(Type type)
    {
        if (type.IsArray)
            return type.GetElementType() is { IsPointer: false } element ? Make(typeof(ArrayContents<>), [element], type) : null;
        if (type.IsValueType || type == typeof(string))
            return new BoxContents(type);
        var (generic, arguments) = (type.IsGenericType ? type.GetGenericTypeDefinition() : null, type.GenericTypeArguments);
        if (generic == typeof(List<>) || generic == typeof(Queue<>) || generic == typeof(Stack<>) || generic == typeof(HashSet<>)
            || generic == typeof(SortedSet<>) || generic == typeof(LinkedList<>))
            return Make(typeof(CollectionContents<>), arguments, type);
        if (generic == typeof(Dictionary<,>) || generic == typeof(SortedDictionary<,>) || generic == typeof(SortedList<,>)
            || generic == typeof(OrderedDictionary<,>))
            return Make(typeof(CollectionContents<>), [typeof(KeyValuePair<,>).MakeGenericType(arguments)], type);
        return !type.IsInterface && type != typeof(object) && IsOwn(type) ? new ClassContents(type) : null;
    }

    static Contents Make(Type generic, Type[] arguments, Type type) =>
        (Contents)Activator.CreateInstance(generic.MakeGenericType(arguments), type)!;

    /// <summary>Whether the game declares the class and all its bases. What is inside another's class may be a thread or a file.</summary>
    static bool IsOwn(Type type) =>
        type == typeof(object) || type == typeof(Script) || type.Assembly.IsCollectible && IsOwn(type.BaseType!);
}

sealed class ClassContents(Type type) : Contents(type)
{
    readonly Type type = type;
    readonly RecordKeeper fields = new(type);
    readonly bool canConstruct =
        type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, []) is not null;

    public override IEnumerable<(Member?, Keeper)> Parts => type.IsAssignableTo(typeof(Script)) ? [] : fields.Parts;

    public override void Save(Saver saver, object target) => fields.Save(saver, ref Member.Start(target));

    public override object? Load(ref Loader loader, Spot spot, object? initial)
    {
        if (type.IsAbstract || loader.Input.Peek<Tag>() != Tag.Record)
            return null;
        var target = loader.Objects[spot] = Create();
        fields.Load(ref loader, ref Member.Start(target));
        return target;
    }

    // A constructor gives new fields their first values. The saved ones don't need it.
    object Create()
    {
        try
        {
            return canConstruct ? GameCode.Construct(type) : RuntimeHelpers.GetUninitializedObject(type);
        }
        catch (Exception)
        {
            return RuntimeHelpers.GetUninitializedObject(type);
        }
    }
}

/// <summary>A number, a struct or text in a field of type <c>object</c>, or of an interface.</summary>
sealed class BoxContents(Type type) : Contents(type)
{
    readonly Type type = type;
    readonly Keeper keeper = Keeper.For(type);

    public override IEnumerable<(Member?, Keeper)> Parts => [];

    public override void Save(Saver saver, object target) =>
        keeper.Save(saver, ref type.IsValueType ? ref Member.Start(target) : ref Member.Place(ref target));

    public override object? Load(ref Loader loader, Spot spot, object? initial)
    {
        var target = loader.Objects[spot] = type.IsValueType ? RuntimeHelpers.GetUninitializedObject(type) : "";
        var fits = keeper.Load(ref loader, ref type.IsValueType ? ref Member.Start(target) : ref Member.Place(ref target));
        return fits ? loader.Objects[spot] = target : null;
    }
}
