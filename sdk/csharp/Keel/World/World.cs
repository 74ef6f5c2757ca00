using System.Reflection;

namespace Keel;

/// <summary>The game beyond one entity.</summary>
public static class World
{
    /// <summary>The clocks. Code that changes the simulation reads only <c>Step</c> and <c>Dt</c>.</summary>
    public static Time Time => Host.Time;

    /// <summary>The first entity with this name.</summary>
    /// <exception cref="KeelException">There is none.</exception>
    public static Entity Find(string name) =>
        Named(name) is [var first, ..] ? first : throw new KeelException($"no entity is named `{name}`");

    /// <summary>The entities with this name, in order of id.</summary>
    public static List<Entity> Named(string name) => WorldService.Named(name);

    /// <summary>The entities with this tag, in order of id.</summary>
    public static List<Entity> Tagged(string tag) => WorldService.Tagged(tag);

    /// <summary>The entities that have a component, in order of id. A script's is <c>script.CLASS</c>.</summary>
    public static List<Entity> With(string component) => WorldService.Members(component);

    /// <summary>Makes an entity with no components.</summary>
    public static Entity Spawn() => WorldService.Spawn(1);

    /// <summary>Makes an instance of a prefab at a position. Its components and scripts can be used at once.</summary>
    public static Entity Spawn(Asset prefab, Vec3 position)
    {
        var entity = WorldService.Instantiate(prefab);
        entity.Set((entity.Find<Transform>() ?? new()) with { Position = position });
        return entity;
    }

    /// <summary>The next generator of a seeded stream. It can be kept in a field.</summary>
    public static Random Random(string stream = "scripts") => new(WorldService.Random(stream));

    /// <summary>A value that outlives scene switches, or <paramref name="unset"/>.</summary>
    public static T Global<T>(string name, T unset = default!) =>
        WorldService.Global(name) is { IsNull: false } value ? value.As<T>() : unset;

    /// <summary>Sets a value that outlives scene switches, such as the score.</summary>
    public static void SetGlobal<T>(string name, T value) => WorldService.SetGlobal(name, Value.From(value));

    /// <summary>Runs a command. One that is an effect runs when the step has ended, and gives null.</summary>
    public static Value Command(string name, params IEnumerable<(string Key, Value Value)> parameters)
    {
        Bridge.Begin(seesTransforms: true);
        Newcomers.Publish();
        return Engine.Command(name, Value.Map(parameters));
    }

    /// <summary>Sends one of the standard messages on its topic, such as <see cref="DebugLabels"/>.</summary>
    public static void Post<T>(in T message) where T : struct => Engine.Post(
        typeof(T).GetCustomAttribute<MessageAttribute>()?.Topic ?? throw new KeelException($"`{typeof(T).Name}` is not a message"),
        Packer<T>.ToBytes(message));

    /// <summary>Switches scenes when the step has ended. Only the globals outlive that.</summary>
    public static void OpenScene(string path) => Command("scene.open", ("path", path));

    /// <summary>Stops Play in the editor, and otherwise ends the game, when the step has ended.</summary>
    public static void Quit() => Command("game.quit");

    /// <summary>Plays a sound once. Where nothing can be heard, as on a dedicated server, it does nothing.</summary>
    public static void PlaySound(OneShot sound)
    {
        try
        {
            Audio.Play(sound);
        }
        catch (KeelException error) when (error.Kind == ErrorKind.Absent)
        {
        }
    }

    /// <summary>Frees, hides or locks the cursor.</summary>
    public static void SetCursor(Cursor cursor) => Scripting.SetCursor(cursor);

    /// <summary>Draws a line until the next step, or from <c>OnFrame</c> for that frame.</summary>
    public static void DrawLine(Vec3 from, Vec3 to, Color color)
    {
        var call = Bridge.Begin(seesTransforms: false);
        call.Put(1);
        Packer<Line>.Pack(call, new() { From = from, To = to, Color = color });
        Bridge.Finish(ServiceId.Scripting, (uint)Scripting.Function.Draw);
    }
}
