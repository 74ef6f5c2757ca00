/// <summary>Turns its entity. Change this file and save it while the game runs.</summary>
public class Spinner : Script
{
    [Field(Unit = "deg/s")]
    public float Speed = 90;

    public Vec3 Axis = Vec3.UnitY;

    protected override void OnUpdate()
    {
        Rotate(Quat.FromAxisAngle(Axis.Normalize(), float.DegreesToRadians(Speed) * Dt));
    }
}
