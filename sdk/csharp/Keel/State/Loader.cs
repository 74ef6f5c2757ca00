namespace Keel;

/// <summary>Reads the saved state of one script or node. <paramref name="objects"/> are those made so far, for any of them.</summary>
ref struct Loader(Spot row, ReadOnlySpan<byte> state, Dictionary<Spot, object> objects)
{
    public Reader Input = new(state);

    public readonly Dictionary<Spot, object> Objects => objects;
    public readonly Spot Here => row with { Position = Input.Position };

    /// <summary>Turns to another spot, if the state that holds it has been brought back.</summary>
    public bool MoveTo(Spot spot)
    {
        if (spot with { Position = 0 } != row)
        {
            if (Roster.Find(spot) is not { Saved: { } saved, Class: { } owner })
                return false;
            row = owner.Spot(spot.Entity);
            Input = new(saved);
        }
        Input.Position = spot.Position;
        return true;
    }

    /// <summary>Takes the next tag if it is this one.</summary>
    public bool Next(Tag tag)
    {
        var matches = Input.Peek<Tag>() == tag;
        Input.Position += matches ? 1 : 0;
        return matches;
    }

    public bool NextList(out int count)
    {
        var isList = Next(Tag.List);
        count = isList ? Input.Take<int>() : 0;
        return isList;
    }

    public bool NextBlob(uint kind, out ReadOnlySpan<byte> bytes)
    {
        var matches = Next(Tag.Blob) && Input.Take<uint>() == kind;
        bytes = matches ? Input.TakeCounted() : default;
        return matches;
    }

    /// <summary>Reads a value into its place, or else reads past it.</summary>
    public bool LoadOrSkip(Keeper keeper, ref byte place)
    {
        var start = Input.Position;
        if (keeper.Load(ref this, ref place))
            return true;
        Input.Position = start;
        Skip();
        return false;
    }

    public void Skip()
    {
        var tag = Input.Take<Tag>();
        var (head, parts) = Head(tag);
        for (Input.Position += head; parts > 0; parts--)
        {
            Input.Position += tag == Tag.Record ? sizeof(uint) : 0;
            Skip();
        }
    }

    /// <summary>After a tag: how many plain bytes follow, and then how many values.</summary>
    readonly (int Bytes, int Parts) Head(Tag tag) => tag switch
    {
        Tag.Null => (0, 0),
        Tag.Int or Tag.Single => (4, 0),
        Tag.Again => (16, 0),
        Tag.Long or Tag.Double => (8, 0),
        Tag.Blob => (8 + (int)(Input.Peek<ulong>() >> 32), 0),
        Tag.Record or Tag.List => (4, Input.Peek<int>()),
        Tag.Object => (0, 2),
        _ => throw new InvalidDataException("the scripts' saved state is damaged"),
    };
}
