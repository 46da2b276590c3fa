// Fills in the answers of mono.tsv by asking Mono. To add a case, add its row without an answer, then:
//   mcs -r:Microsoft.CSharp -out:record.exe record.cs && mono record.exe < mono.tsv > new.tsv
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;

static class Record {
    static readonly ILookup<string, Type> types = new[] { typeof(int), typeof(Regex) }
        .SelectMany(t => t.Assembly.GetExportedTypes()).ToLookup(t => t.FullName.Replace(".", ""));

    static Type Find(string name) =>
        name.EndsWith("Ref") ? Find(name.Substring(0, name.Length - 3)).MakeByRefType()
        : types.Contains(name) ? types[name].First()
        : Find(name.Substring(0, name.Length - 5)).MakeArrayType();

    static bool IsVague(Type type) => type == typeof(object) || type == typeof(Array);

    static object Read(string text, Type type) {
        if (type.IsByRef) return Read(text, type.GetElementType());
        if (text == "null") return null;
        if (IsVague(type)) return Read(text.Split(new[] { ':' }, 2)[1], Find("System" + text.Split(':')[0]));
        if (type.IsArray) {
            var items = text.Trim('[', ']').Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries);
            var array = Array.CreateInstance(type.GetElementType(), items.Length);
            for (int i = 0; i < items.Length; i++) array.SetValue(Read(items[i], type.GetElementType()), i);
            return array;
        }
        if (text[0] == '"') {
            var chars = Regex.Replace(text.Trim('"'), "%(....)", m => "" + (char)Convert.ToInt32(m.Groups[1].Value, 16));
            if (type == typeof(Type)) return Find(chars);
            var halves = chars.Split('~');
            if (type == typeof(MatchCollection)) return Regex.Matches(halves[0], halves[1]);
            if (type == typeof(Match)) return Regex.Match(halves[0], halves[1]);
            if (type == typeof(GroupCollection)) return Regex.Match(halves[0], halves[1]).Groups;
            return type == typeof(string) ? chars : Activator.CreateInstance(type, chars);
        }
        if (type == typeof(char)) return (char)int.Parse(text);
        if (type.IsPrimitive || type == typeof(decimal)) return Convert.ChangeType(text, type);
        var parts = text.Split('/').Select(long.Parse).ToArray();
        if (type == typeof(DateTime)) return new DateTime(parts[0], (DateTimeKind)parts[1]);
        if (type == typeof(DateTimeOffset)) return new DateTimeOffset(parts[0] + parts[1], new TimeSpan(parts[1]));
        if (type == typeof(Encoding)) return Encoding.GetEncoding((int)parts[0]);
        if (type == typeof(Random)) return new Random((int)parts[0]);
        return type.IsEnum ? Enum.ToObject(type, parts[0]) : new TimeSpan(parts[0]);
    }

    static string Write(object value, Type type) {
        if (value == null) return "null";
        if (IsVague(type)) return value.GetType().Name.Replace("[]", "Array") + ":" + Write(value, value.GetType());
        if (value is Array array)
            return "[" + string.Join(",", array.Cast<object>().Select(item => Write(item, array.GetType().GetElementType()))) + "]";
        if (value is DateTime date) return date.Ticks + "/" + (int)date.Kind;
        if (value is DateTimeOffset offset) return offset.UtcTicks + "/" + offset.Offset.Ticks;
        if (value is TimeSpan span) return "" + span.Ticks;
        if (value is Encoding encoding) return "" + encoding.CodePage;
        if (value is char || value is Enum) return "" + Convert.ToInt32(value);
        if (value is float || value is double) return ((IFormattable)value).ToString(value is float ? "G9" : "G17", null);
        if (value is decimal || value.GetType().IsPrimitive) return value.ToString();
        return '"' + Regex.Replace(value.ToString(), "[^ -~]|[\"%,]", m => "%" + ((int)m.Value[0]).ToString("x4")) + '"';
    }

    // Primitives have no methods for their operators.
    static object Operate(string name, dynamic a, dynamic b) {
        switch (name.Substring(3).Replace("Conditional", "Logical")) {
        case "Addition": return a + b;
        case "Subtraction": return a - b;
        case "Multiplication": return a * b;
        case "Division": return a / b;
        case "Remainder": return a % b;
        case "LeftShift": return a << (int)b;
        case "RightShift": return a >> (int)b;
        case "LogicalAnd": return a & b;
        case "LogicalOr": return a | b;
        case "LogicalXor": return a ^ b;
        case "Equality": return a == b;
        case "Inequality": return a != b;
        case "LessThan": return a < b;
        case "LessThanOrEqual": return a <= b;
        case "GreaterThan": return a > b;
        case "GreaterThanOrEqual": return a >= b;
        default: return a is bool ? !a : -a;
        }
    }

    static string Answer(string[] row) {
        var parts = row[0].Split(new[] { ".__", "__" }, StringSplitOptions.None);
        Type owner = Find(parts[0]), result = Find(parts.Last());
        var parameters = parts.Length < 4 || parts[2] == "" ? new Type[0] : parts[2].Split('_').Select(Find).ToArray();
        var inputs = (row.Length - 1 > parameters.Length ? new[] { owner } : new Type[0]).Concat(parameters).ToArray();
        var values = inputs.Select((type, i) => Read(row[i + 1], type)).ToArray();
        var before = values.Select((value, i) => Write(value, inputs[i])).ToArray();
        int first = inputs.Length - parameters.Length;
        var args = values.Skip(first).ToArray();
        var method = owner.GetMethods().FirstOrDefault(m => m.Name == parts[1] && m.ReturnType == result &&
            m.GetParameters().Select(p => p.ParameterType).SequenceEqual(parameters));
        object returned;
        try {
            returned = parts[1] == "ctor" ? owner.GetConstructor(parameters).Invoke(args)
                : method != null ? method.Invoke(first == 1 ? values[0] : null, args)
                : parts[1].StartsWith("op_") ? Operate(parts[1], args[0], args.Last())
                : owner.GetField(parts[1].Substring(4)).GetValue(null);
        } catch (Exception e) {
            return (e is TargetInvocationException ? e.InnerException : e).GetType().Name;
        }
        args.CopyTo(values, first);
        return Write(returned, result) + string.Concat(values.Select((value, i) => Write(value, inputs[i]))
            .Select((after, i) => after == before[i] ? "" : "\t" + i + "=" + after));
    }

    static void Main() {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        for (string line; (line = Console.ReadLine()) != null;) {
            var row = line.Split('\t').TakeWhile(field => field != "=>").ToArray();
            Console.WriteLine(line.StartsWith("#") ? line : string.Join("\t", row) + "\t=>\t" + Answer(row));
        }
    }
}
