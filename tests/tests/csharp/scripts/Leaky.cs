struct Hook { public Action? Call; }

public class Leaky : Script
{
    const int Fine = 1;
    static readonly Vec3 AlsoFine = Vec3.One;
    static readonly List<int> Everyone = [];
    static int Total { get; set; }
    [NonSerialized] static int cache;

    public Leaky? Other;
    readonly System.Random dice = new();
    readonly List<Hook> hooks = [new() { Call = null }];
    [NonSerialized] readonly Func<int> excused = () => Fine + cache++;
    readonly object anything = new System.Text.StringBuilder();
}
