// The game of tests/fixtures/script_game.

public class Mint : Script
{
    public float Interval = 0.5f;
    public uint Limit = 6;
    readonly List<Entity> made = [];

    protected override void OnCreate() => Every(Interval, "mint");

    protected override void OnTimer(string name)
    {
        var coin = World.Spawn("scenes/coin.yaml", new Vec3(World.Random().Range(-4, 4), 0.5f, 0));
        made.Add(coin);
        coin.GetScript<Coin>().Worth = (uint)made.Count;
        if (made.Count >= Limit)
            Cancel(name);
    }
}

public class Coin : Script
{
    public uint Worth = 1;

    protected override void OnCreate() => Broadcast("minted", Worth);

    protected override void OnOverlapBegin(Touch touch)
    {
        if (touch.Other.Name != "runner")
            return;
        Send(touch.Other, "coin", Worth);
        Entity.Destroy();
    }

    protected override void OnDestroy() => Broadcast("gone", Worth);
}

public class Runner : Script
{
    public float Speed = 4;
    public uint Score;
    public Entity Ball;
    readonly Dictionary<string, uint> heard = [];

    protected override void OnUpdate()
    {
        if (Input.Key("Space").Pressed)
            Physics3d.ApplyImpulse(Ball, new() { Linear = new(0, 3, 0) });
        if (World.Tagged("coin") is [var coin, ..])
            Translate(new((coin.Position.X < Position.X ? -1 : 1) * Speed * Dt, 0, 0));
    }

    protected override void OnMessage(Note note)
    {
        var times = heard[note.Name] = heard.GetValueOrDefault(note.Name) + 1;
        if (note.Name != "coin")
            return;
        Score += note.Value.As<uint>() * times;
        World.SetGlobal("score", Score);
    }
}

public class Ball : Script
{
    uint bounces;

    protected override void OnCollisionBegin(Touch touch) => Broadcast("bounce", ++bounces);

    protected override void OnCollisionEnd(Touch touch) => Broadcast("left", touch.Other);
}
