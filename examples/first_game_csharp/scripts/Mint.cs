/// <summary>Keeps up to eight coins on the table.</summary>
public class Mint : Script
{
    protected override void OnCreate() => Every(2, "mint");

    protected override void OnTimer(string name)
    {
        if (World.Tagged("coin").Count >= 8)
            return;
        var random = World.Random();
        World.Spawn("assets/coin.yaml", new Vec3(random.Range(-5, 5), 0.6f, random.Range(-5, 5)));
    }
}
