/// <summary>Spins until the player touches it.</summary>
public class Coin : Script
{
    public int Worth = 1;

    protected override void OnUpdate() => Rotate(Quat.FromRotationY(3 * Dt));

    protected override void OnOverlapBegin(Touch touch)
    {
        if (touch.Other.FindScript<Player>() is { } player)
        {
            player.Collect(Worth);
            Entity.Destroy();
        }
    }
}
