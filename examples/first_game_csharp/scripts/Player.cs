/// <summary>Rolls with the keys, and keeps the score.</summary>
public class Player : Script
{
    [Field(Unit = "N")]
    public float Push = 6;

    [Doc("The label that shows the score.")]
    public ComponentRef<Label> Display;

    int score;

    public void Collect(int worth)
    {
        score += worth;
        Display.Value = Display.Value with { Text = $"Score: {score}" };
    }

    protected override void OnUpdate()
    {
        var direction = new Vec3(Input.Axis("sideways"), 0, -Input.Axis("forward"));
        Physics3d.ApplyForce(Entity, new() { Linear = direction * Push });
        if (Position.Y < -5)
            World.OpenScene("scenes/main.yaml");
    }
}
