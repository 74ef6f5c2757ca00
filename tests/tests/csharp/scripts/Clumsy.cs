public class Clumsy : Script
{
    public string Slip = "";
    public int Steps;
    public Entity Other;
    readonly List<int>? none = null;

    protected override void OnUpdate()
    {
        Steps++;
        Translate(Vec3.UnitX);
        switch (Slip)
        {
            case "throw": throw new InvalidOperationException("on purpose");
            case "null": Steps = none!.Count; break;
            case "divide": Steps /= Steps - Steps; break;
            case "stale": Other.Position = Vec3.One; break;
            case "lacking": Entity.Get<Light>(); break;
            case "load": World.Command("scene.load", ("text", "entities: []")); break;
            case "absent": Physics2d.CastRay(new()); break;
            case "thread": new System.Threading.Thread(() => World.Spawn()).Start(); Slip = ""; break;
            case "print": Console.WriteLine("printed"); Slip = ""; break;
        }
    }

    protected override void OnDestroy() => World.SetGlobal("destroyed", World.Global<int>("destroyed") + 1);
}
