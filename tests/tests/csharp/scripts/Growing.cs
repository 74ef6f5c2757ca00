enum Mood { Calm, Angry }

struct Purse { public int Coins; }

public class Growing : Script
{
    public string Report = "";
    public int Speed = 1;
    int steps;
    int renamed;
    int retyped;
    Mood mood;
    Purse purse;
    List<int> first = [];
    List<int> second = [];

    protected override void OnCreate()
    {
        (renamed, retyped, mood, purse.Coins) = (7, 8, Mood.Angry, 9);
        second = first = [1, 2];
    }

    protected override void OnUpdate() => Report = $"{steps += Speed} {renamed} {retyped} {mood} {purse.Coins} {second.Sum()}";
}
