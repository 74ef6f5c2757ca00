static class Diary
{
    public static void Note(Entity agent, string entry) => agent.GetScript<Witness>().Entries.Add(entry);
}

public class Witness : Script
{
    public List<string> Entries = [];
}

public class CountTo : TreeAction
{
    public int Goal = 1;
    [Field(Holds = "key:int")] public string Store = "";
    readonly List<int> ticks = [];

    protected override void OnStart() => Diary.Note(Entity, "start");

    protected override Status OnTick()
    {
        ticks.Add(1);
        SetKey(Store, ticks.Sum());
        Translate(Vec3.UnitX);
        return ticks.Count < Goal ? Status.Running : Status.Success;
    }

    protected override void OnFinish(Status result) => Diary.Note(Entity, $"{result}");

    protected override void OnAbort() => Diary.Note(Entity, "abort");
}

[Named("game.calm")]
public class Calm : TreeCondition
{
    protected override bool BlackboardOnly => true;

    protected override bool Check() => !Key<bool>("alarm");
}

public class OnlyOnce : TreeDecorator
{
    bool done;

    protected override bool Allows() => !done;

    protected override bool OnFinish(bool succeeded) => !(done = true);
}

public class Pulse : TreeService
{
    int beats;

    protected override void Run() => SetKey("beats", ++beats);
}

public class Stumble : TreeAction
{
    protected override Status OnTick() => throw new InvalidOperationException("tripped");
}

public class Scout : Script
{
    public string Report = "";

    protected override void OnPerceived(Percept percept)
    {
        var path = Navigation.Path(Position, percept.Position);
        Blackboards.Set(Entity, "alarm", true);
        Report = $"{percept.Target.Name} {Perception.Percepts(Entity)[0].Senses[0]} {path.Status} {Key<bool>("alarm")}";
        NavAgents.MoveTo(Entity, path.Points[^1]);
    }

    protected override void OnMessage(Note note) => Report += $" {note.Value.As<NavEvent>().Kind}";
}
