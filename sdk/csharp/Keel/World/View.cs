using System.Reflection;

namespace Keel;

/// <summary>A component of one entity, to keep in a field. A scene sets it as it sets an <see cref="Entity"/>.</summary>
public readonly record struct ComponentRef<T>(Entity Entity) where T : struct
{
    /// <summary>The component as it is now.</summary>
    public T Value
    {
        get => Entity.Get<T>();
        set => Entity.Set(value);
    }
}

/// <summary>A struct as the world knows it: by the component's name and the struct's own fields.</summary>
static class View<T> where T : struct
{
    static ComponentAttribute? attribute;
    static byte[]? shape;

    public static string Name => Attribute.Name;

    public static byte[] Shape =>
        shape ??= Value.Map(("name", Name), ("version", Attribute.Version), ("ty", Packer<T>.Shared.Schema)).ToBytes();

    static ComponentAttribute Attribute => attribute ??= typeof(T).GetCustomAttribute<ComponentAttribute>()
        ?? throw new KeelException($"`{typeof(T).Name}` is not a component; mark it [Component(\"NAME\")]");

    public static T? Read(Entity entity)
    {
        Address(Begin(), entity);
        var row = new Reader(Bridge.Finish(ServiceId.WorldService, (uint)WorldService.Function.Read).TakeCounted());
        return row.Take<bool>() ? Packer<T>.Unpack(ref row) : null;
    }

    public static void Write(Entity entity, in T component)
    {
        var call = Begin();
        call.PutText(Host.Module);
        Address(call, entity);
        var start = call.BeginCounted();
        Packer<T>.Pack(call, component);
        call.EndCounted(start);
        Bridge.Finish(ServiceId.WorldService, (uint)WorldService.Function.Write);
    }

    static Writer Begin() => Bridge.Begin(seesTransforms: Name == "transform");

    static void Address(Writer call, Entity entity)
    {
        call.PutCounted(Shape);
        call.Put(1);
        call.Put(entity);
    }
}
