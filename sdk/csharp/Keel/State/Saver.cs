namespace Keel;

/// <summary>A place in saved state: whose it is, by entity and the hash of the class's name, and how far in.</summary>
readonly record struct Spot(Entity Entity, uint Class, int Position = 0);

/// <summary>One saving of state. An object that several fields or scripts share is written once.</summary>
sealed class Saver
{
    /// <summary>How many objects may hold one another in a chain, such as a linked list.</summary>
    public const int MaxDepth = 512;

    Spot row;
    int rowStart;

    public Writer Output { get; private set; } = new();
    public Dictionary<object, Spot> Spots { get; } = new(ReferenceEqualityComparer.Instance);
    public int Depth { get; set; }
    public Spot Here => row with { Position = Output.Length - rowStart };

    /// <summary>Appends the fields of a script or a node, as counted bytes.</summary>
    public void SaveRow(Writer output, Spot spot, Keeper fields, object owner)
    {
        (Output, row, rowStart, Depth) = (output, spot, output.BeginCounted(), 0);
        fields.Save(this, ref Member.Start(owner));
        output.EndCounted(rowStart);
    }

    public void Begin(Tag tag, int count)
    {
        Output.Put(tag);
        Output.Put(count);
    }

    public void PutBlob(uint kind, ReadOnlySpan<byte> bytes)
    {
        Begin(Tag.Blob, (int)kind);
        Output.PutCounted(bytes);
    }

    public void Save<T>(Keeper keeper, T value) => keeper.Save(this, ref Member.Place(ref value));
}
