using System.Reflection;

public enum Mood { Calm = 5, VeryAngry = 9 }

public record struct Reward(string Item, int Count);

[Component("health")]
public struct Health
{
    public float Points;
}

public class Fields : Script
{
    [Field(Min = 0, Max = 10, Unit = "m/s"), Doc("\"Quoted\" & <odd>")]
    public float TopSpeed = 2.5f;
    public Mood Mood = Mood.VeryAngry;
    public string Title { get; set; } = "snow ☃";
    public string? Nickname;
    public int? Lives;
    public Entity Target;
    public Asset Picture;
    public Quat Facing;
    public Color Tint = new(1, 0.5f, 0);
    public List<Reward> Rewards = [new("gem", 2)];
    public Dictionary<string, Vec2> Posts = new() { ["b"] = new(1, 2), ["a"] = default };
    public bool[] Flags = [true];
    int updates;
    readonly List<Mood> moods = [Mood.Calm];

    protected override void OnUpdate()
    {
        updates++;
        Title = $"{TopSpeed} {Mood} {Nickname} {Lives} {Target.Name} {Rewards[^1]} {Posts["z"]}";
    }
}

public class Part : Script
{
    public int Level = 1;
    internal string Secret = "";

    protected override void OnCreate() => World.SetGlobal("part", $"{Level} {Secret} {Position}");
}

public class Tour : Script
{
    public List<string> Seen = [];

    void See(params object?[] values) => Seen.Add(string.Join(" ", values));

    protected override void OnTimer(string name)
    {
        var made = World.Spawn();
        made.Name = "made";
        made.Tags = ["a", "b"];
        made.Parent = Entity;
        made.Set(new Transform { Position = new(1, 2, 3) });
        Position = new(10, 0, 0);
        See(World.Find("made") == made, World.Tagged("b").Count, Entity.Children[0].Name, made.Placement.Position);

        made.Set(new Health { Points = 7 });
        made.Set("health", Value.Map(("armour", 3)));
        See(made.Get<Health>().Points, made.Get("health"), Entity.Find<Health>() is null);

        var part = World.Spawn("part.yaml", new(0, 4, 0)).GetScript<Part>();
        (part.Level, part.Secret) = (part.Level + 1, "kept");
        See(part.Entity.Fields("Part")["level"], made.AddScript<Idle>().Entity == made, made.FindScript<Part>() is null);

        var hit = Physics3d.CastRay(new() { Origin = new(0, 10, 0) });
        See(hit?.Entity.Name, hit?.Distance, Input.Key("W").Down, Input.Hovered() is null);
        See(World.Global("unset", 4), World.Command("world.list", ("tag", "a")).Items[0]["name"]);

        made.Destroy();
        See(made.Exists);
        World.DrawLine(Vec3.Zero, Vec3.One, Color.White);
        Log.Info("the tour has ended");
    }

    protected override void OnCreate() => After(0.05f, "go");
}

public class Idle : Script;

/// Writes each standard component as C# makes it, and reads it back.
public class Collector : Script
{
    protected override void OnCreate()
    {
        var copy = GetType().GetMethod(nameof(Copy), BindingFlags.NonPublic | BindingFlags.Static)!;
        foreach (var type in typeof(Script).Assembly.GetExportedTypes().Where(type => type.IsDefined(typeof(ComponentAttribute))))
            copy.MakeGenericMethod(type).Invoke(null, [Entity]);
    }

    static void Copy<T>(Entity entity) where T : struct
    {
        entity.Set(new T());
        entity.Set(entity.Get<T>());
        entity.Enable<T>(false);
    }
}

/// Enough of these borrow the transforms, and each kind of call must still see every write.
public class Walker : Script
{
    public int Kind;
    public Entity Other;
    public float Saw;

    protected override void OnUpdate()
    {
        Position += Vec3.UnitX;
        Rotate(Quat.FromRotationY(0.1f));
        Entity.Scale *= 2;
        Other.Position += Vec3.UnitY;
        Saw = Kind switch
        {
            0 => Entity.Placement.Position.X,
            1 => Entity.Get<Transform>().Position.X,
            2 => Entity.Get("transform")["position"].As<Vec3>().X,
            _ => Position.X,
        };
    }
}

public class Steady : Script
{
    public Vec3 Velocity = Vec3.One;
    public string Label = "steady";

    protected override void OnCreate() => Every(0.05f, "beat");

    protected override void OnTimer(string name) => Send(Entity, name, 1.5);

    protected override void OnMessage(Note note) => Velocity.X = note.Value.As<float>();

    protected override void OnFrame() => World.DrawLine(Position, Vec3.Zero, Color.White);

    protected override void OnUpdate()
    {
        Translate(Velocity * Dt * (Input.Key("W").Down ? 2 : 1));
        Entity.Set(Entity.Get<Health>() with { Points = Physics3d.CastRay(new() { Origin = Position })?.Distance ?? 0 });
    }
}
