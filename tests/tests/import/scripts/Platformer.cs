// Classes for the fields that the platformer's first level stores.

/// <summary>Walks with WASD and jumps with Space.</summary>
public class Player : Script
{
    public float speed = 1;
    public float jumpForce = 1;
    public string groundTag = "";
    public string moveablePlatformTag = "";
    public string keyTag = "";
    public string finishTag = "";
    public string timerTextName = "";
    public string currentSceneName = "";
    public string scenePathToLoad = "";

    readonly List<Entity> floors = [];
    float seconds;

    static float Axis(string less, string more) => (Input.Key(more).Down ? 1 : 0) - (Input.Key(less).Down ? 1 : 0);

    // A box would catch on the seams between platforms.
    protected override void OnCreate()
    {
        var box = Entity.Get<Collider3d>();
        var (radius, height) = (box.HalfExtents.X, box.HalfExtents.Y);
        Entity.Set(box with { Shape = Shape3d.Capsule, Radius = radius, HalfHeight = height - radius });
    }

    protected override void OnUpdate()
    {
        var body = Entity.Get<Body3d>();
        var rise = Input.Key("Space").Pressed && floors.Count > 0 ? jumpForce : body.Velocity.Y;
        var velocity = new Vec3(Axis("A", "D") * speed, rise, Axis("W", "S") * speed);
        foreach (var floor in floors.Where(floor => floor.Tags.Contains(moveablePlatformTag)))
            velocity += floor.GetScript<MoveablePlatform>().Velocity;
        Entity.Set(body with { Velocity = velocity });

        var timer = World.Find(timerTextName);
        timer.Set(timer.Get<Text>() with { Value = $"{(int)(seconds += Dt)}" });
        if (Input.Key("R").Pressed)
            World.OpenScene(currentSceneName);
    }

    protected override void OnCollisionBegin(Touch touch)
    {
        if (touch.Other.Tags.Contains(groundTag))
            floors.Add(touch.Other);
    }

    protected override void OnCollisionEnd(Touch touch) => floors.Remove(touch.Other);

    protected override void OnOverlapBegin(Touch touch)
    {
        if (touch.Other.Tags.Contains(keyTag))
            touch.Other.FindScript<Key>()?.Collect();
        if (touch.Other.Tags.Contains(finishTag))
            World.OpenScene(scenePathToLoad);
    }
}

/// <summary>Goes to and fro between its start and another place.</summary>
public class MoveablePlatform : Script
{
    public Vec3 EndPosition;
    public float Speed = 1;
    public bool bCanMove;

    Vec3 from, to;

    public Vec3 Velocity => bCanMove && from != to ? (to - from) * (Speed / from.Distance(to)) : default;

    protected override void OnCreate() => (from, to) = (Position, EndPosition);

    protected override void OnUpdate()
    {
        if (Position.Distance(to) <= Speed * Dt)
            (from, to) = (to, from);
        Translate(Velocity * Dt);
    }
}

/// <summary>Starts the level again when the player falls in, and puts a fallen box back.</summary>
public class DeadZone : Script
{
    public string playerTag = "";
    public string interactableBoxesTag = "";
    public string currentSceneName = "";
    public Vec3 positionForBox1;

    protected override void OnOverlapBegin(Touch touch)
    {
        if (touch.Other.Tags.Contains(playerTag))
            World.OpenScene(currentSceneName);
        if (touch.Other.Tags.Contains(interactableBoxesTag))
        {
            Physics3d.Teleport(touch.Other, positionForBox1, null);
            touch.Other.Set(touch.Other.Get<Body3d>() with { Velocity = default, AngularVelocity = default });
        }
    }
}

/// <summary>Brings a platform when something stands on it.</summary>
public class Button : Script
{
    public string platformName = "";
    public Vec3 positionForPlatform;

    protected override void OnCollisionBegin(Touch touch) => Physics3d.Teleport(World.Find(platformName), positionForPlatform, null);
}

/// <summary>Brings a platform when it is collected.</summary>
public class Key : Script
{
    public string platformName = "";
    public string interactableUIName = "";
    public Vec3 positionForPlatform;

    public void Collect()
    {
        Physics3d.Teleport(World.Find(platformName), positionForPlatform, null);
        var sign = World.Find(interactableUIName);
        sign.Set(sign.Get<Text>() with { Value = "Unlocked" });
        Entity.Destroy();
    }
}
