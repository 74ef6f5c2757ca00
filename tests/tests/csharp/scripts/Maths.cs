public class Maths : Script
{
    public List<float> Results = [];

    protected override void OnCreate()
    {
        var random = new Random(7);
        Vec3 Vector() => new(random.Range(-9, 9), random.Range(-9, 9), random.Range(-9, 9));
        for (var round = 0; round < 2000; round++)
        {
            var (a, b, angle) = (Vector(), Vector(), random.Range(-50, 50));
            var turn = Quat.FromAxisAngle(a.Normalize(), angle) * Quat.FromRotationY(angle) * Quat.FromRotationX(b.X);
            var c = turn.Normalize().Inverse() * a.Cross(b).Lerp(b, 0.3f).MoveTowards(a, 2) / a.Distance(b);
            Results.AddRange(c.X, c.Y, c.Z, a.Truncate().NormalizeOrZero().Dot(Vec2.FromAngle(angle)), random.Below(1000));
        }
    }
}
