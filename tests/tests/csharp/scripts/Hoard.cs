public enum Mood { Calm, Angry, Asleep }

[Flags]
public enum Marks : byte { Red = 1, Blue = 2 }

public struct Inner
{
    public Vec3 At;
    public (int, string) Pair;
    public long? Maybe;
}

public abstract class Plan
{
    public Plan? Next;
    public abstract int Cost();
}

public class Walk(int length) : Plan
{
    public override int Cost() => ++length;
}

public class Rest : Plan
{
    public override int Cost() => Next!.Next == this ? 1 : -1000;
}

/// Churns every kind of field at random, and folds them all, in their order, into a public one.
public class Hoard : Script
{
    public ulong Digest;
    public int Woken;
    public List<int> Shown = [];
    Random random = new(3);
    Mood mood;
    Marks marks;
    Inner inner;
    string text = "";
    double precise = 0.1;
    decimal money;
    object boxed = 0;
    ComponentRef<Transform> place;
    Friend? friend, late, asleep;
    Plan plan = new Rest();
    IList<int> alias = [];
    readonly int[,] grid = new int[9, 9];
    readonly Queue<char> queue = [];
    readonly Stack<bool> stack = [];
    readonly HashSet<Entity> set = [];
    readonly Dictionary<int, List<float>> table = [];
    readonly Dictionary<string, int> loose = new(StringComparer.OrdinalIgnoreCase);
    readonly SortedDictionary<int, Mood> sorted = [];
    internal readonly List<int> Shared = [];

    protected override void OnCreate()
    {
        (friend, late) = (World.Find("friend").GetScript<Friend>(), World.Find("late").GetScript<Friend>());
        (friend.Borrowed, friend.Owner, alias, place) = (Shared, this, Shown, new(friend.Entity));
        late.Entity.Destroy();
        asleep = World.Find("asleep").GetScript<Friend>();
        plan.Next = new Walk(5) { Next = plan };
    }

    protected override void OnUpdate()
    {
        Churn();
        asleep!.Entity.Enable("script.Friend", Shown.Count > 60);
        Woken = asleep.Count;
        object?[] all =
        [
            mood, marks, inner.At, inner.Pair, inner.Maybe, text.Length, (int)text[^1], precise, money, boxed, place.Value.Position,
            friend!.Count, late!.Count++, late.IsDestroyed, (plan = plan.Next!).Cost(), Shown.Count, .. grid.Cast<object>(),
            .. queue, .. stack, .. set, .. table.Select(each => $"{each.Key}:{each.Value.Sum()}"), .. loose, .. sorted, .. Shared,
        ];
        foreach (var letter in string.Join(",", all))
            Digest = Digest * 1099511628211 + letter;
    }

    void Churn()
    {
        var key = random.Below(12);
        (mood, marks, precise, money) = ((Mood)(((int)mood + key) % 3), marks ^ (Marks)(key % 4), precise * 1.01, money + 0.1m);
        inner = new() { At = inner.At + Vec3.One, Pair = (inner.Pair.Item1 + key, $"{key}"), Maybe = inner.Maybe is null ? -1 : null };
        text += (char)(0xD800 + key);
        boxed = boxed is int count ? $"{count + 1}" : int.Parse((string)boxed);
        grid[key % 9, random.Below(9)]++;
        alias.Add(key);
        queue.Enqueue((char)('a' + key));
        stack.Push(key > 5);
        if (key % 3 == 0)
            _ = (queue.Dequeue(), stack.Pop());
        for (var round = 0; round < 3; round++, key = random.Below(12))
        {
            if (!set.Remove(new((ulong)key)))
                set.Add(new((ulong)key));
            if (!table.Remove(key))
                table[key] = [key, random.Range(0, 1)];
        }
        loose[key % 2 == 0 ? "key" : "KEY"] = key;
        sorted[key] = mood;
    }
}

public class Friend : Script
{
    internal List<int> Borrowed = [];
    internal Hoard? Owner;
    internal int Count;

    protected override void OnUpdate()
    {
        Borrowed.Add(Count++);
        Translate(new(Owner?.Shared.Count ?? 0, 0, 0));
    }
}
