using Entries = System.Collections.Generic.KeyValuePair<string, Keel.Value>[];

namespace Keel;

/// <summary>What a <see cref="Value"/> holds.</summary>
public enum ValueKind : byte
{
    /// <summary>Nothing.</summary>
    Null,
    /// <summary>True or false.</summary>
    Bool,
    /// <summary>A whole number.</summary>
    Int,
    /// <summary>Any other number.</summary>
    Float,
    /// <summary>Text.</summary>
    String,
    /// <summary>Bytes.</summary>
    Bytes,
    /// <summary>A list of values.</summary>
    List,
    /// <summary>Named values, in order.</summary>
    Map,
}

/// <summary>Data as scene files and commands spell it.</summary>
public readonly struct Value
{
    readonly long bits;
    readonly object? content;

    Value(ValueKind kind, long bits = 0, object? content = null) => (Kind, this.bits, this.content) = (kind, bits, content);

    /// <summary>What it holds.</summary>
    public ValueKind Kind { get; }
    /// <summary>Whether it holds nothing, as the default does.</summary>
    public bool IsNull => Kind == ValueKind.Null;
    /// <summary>A list's items; none for anything else.</summary>
    public ReadOnlySpan<Value> Items => content as Value[];
    /// <summary>A map's entries; none for anything else.</summary>
    public ReadOnlySpan<KeyValuePair<string, Value>> Entries => content as Entries;

    /// <summary>A map's entry, which is null if it is missing.</summary>
    public Value this[string key]
    {
        get
        {
            foreach (var entry in Entries)
                if (entry.Key == key)
                    return entry.Value;
            return default;
        }
    }

    /// <summary>A list.</summary>
    public static Value List(params IEnumerable<Value> items) => new(ValueKind.List, content: items.ToArray());

    /// <summary>A map: <c>Value.Map(("path", "scenes/cave.yaml"))</c>.</summary>
    public static Value Map(params IEnumerable<(string Key, Value Value)> entries) =>
        new(ValueKind.Map, content: entries.Select(entry => KeyValuePair.Create(entry.Key, entry.Value)).ToArray());

    /// <summary>The value of anything that a component's field could hold.</summary>
    public static Value From<T>(T data) => data is Value value ? value : Engine.ToValue(Packer<T>.Description, Packer<T>.ToBytes(data));

    /// <summary>Reads it as a number, a vector, an entity, a struct, or anything else that a component's field could hold.</summary>
    /// <exception cref="KeelException">It does not fit the type.</exception>
    public T As<T>() => Kind switch
    {
        _ when typeof(T) == typeof(Value) => (T)(object)this,
        ValueKind.Bool when typeof(T) == typeof(bool) => (T)(object)(bits != 0),
        ValueKind.Int when typeof(T) == typeof(int) && bits == (int)bits => (T)(object)(int)bits,
        ValueKind.Float when typeof(T) == typeof(float) => (T)(object)(float)BitConverter.Int64BitsToDouble(bits),
        _ => Packer<T>.FromBytes(Engine.ToPacked(Packer<T>.Description, this)),
    };

    /// <summary>True or false.</summary>
    public static implicit operator Value(bool truth) => new(ValueKind.Bool, truth ? 1 : 0);
    /// <summary>A whole number.</summary>
    public static implicit operator Value(long number) => new(ValueKind.Int, number);
    /// <summary>A number.</summary>
    public static implicit operator Value(double number) => new(ValueKind.Float, BitConverter.DoubleToInt64Bits(number));
    /// <summary>Text.</summary>
    public static implicit operator Value(string? text) => text is null ? default : new(ValueKind.String, content: text);
    /// <summary>A list of two numbers.</summary>
    public static implicit operator Value(Vec2 vector) => From(vector);
    /// <summary>A list of three numbers.</summary>
    public static implicit operator Value(Vec3 vector) => From(vector);
    /// <summary>An entity's id.</summary>
    public static implicit operator Value(Entity entity) => From(entity);

    /// <inheritdoc/>
    public override string ToString() => Kind switch
    {
        ValueKind.Bool => bits != 0 ? "true" : "false",
        ValueKind.Int => $"{bits}",
        ValueKind.Float => $"{BitConverter.Int64BitsToDouble(bits)}",
        ValueKind.String => (string)content!,
        ValueKind.Bytes => Convert.ToBase64String((byte[])content!),
        ValueKind.List => $"[{string.Join(", ", (Value[])content!)}]",
        ValueKind.Map => $"{{{string.Join(", ", ((Entries)content!).Select(entry => $"{entry.Key}: {entry.Value}"))}}}",
        _ => "null",
    };

    internal byte[]? AsBytes => content as byte[];

    internal static Value Bytes(byte[] bytes) => new(ValueKind.Bytes, content: bytes);

    internal byte[] ToBytes() => Packer<Value>.ToBytes(this);

    internal void Pack(Writer output)
    {
        System.Runtime.CompilerServices.RuntimeHelpers.EnsureSufficientExecutionStack();
        output.Put(Kind);
        switch (Kind)
        {
            case ValueKind.Bool: output.Put((byte)bits); break;
            case ValueKind.Int or ValueKind.Float: output.Put(bits); break;
            case ValueKind.String: output.PutText((string)content!); break;
            case ValueKind.Bytes: output.PutCounted((byte[])content!); break;
            case ValueKind.List or ValueKind.Map: output.Put(Items.Length + Entries.Length); break;
        }
        foreach (var item in Items)
            item.Pack(output);
        foreach (var (key, value) in Entries)
        {
            output.PutText(key);
            value.Pack(output);
        }
    }

    internal static Value Unpack(ref Reader input)
    {
        var kind = input.Take<ValueKind>();
        switch (kind)
        {
            case ValueKind.Bool: return input.Take<bool>();
            case ValueKind.Int or ValueKind.Float: return new(kind, input.Take<long>());
            case ValueKind.String: return input.TakeText();
            case ValueKind.Bytes: return Bytes(input.TakeCounted().ToArray());
            case ValueKind.List:
                var items = new Value[input.Take<int>()];
                foreach (ref var item in items.AsSpan())
                    item = Unpack(ref input);
                return new(kind, content: items);
            case ValueKind.Map:
                var entries = new KeyValuePair<string, Value>[input.Take<int>()];
                foreach (ref var entry in entries.AsSpan())
                    entry = new(input.TakeText(), Unpack(ref input));
                return new(kind, content: entries);
            default: return default;
        }
    }
}
