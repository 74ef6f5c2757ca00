//! A service as a static class. Each function packs a struct of its arguments, and unpacks one of
//! its result, so that a call allocates only what it returns.

use keel::__macro::Signature;
use keel::{Field, Type};

use super::types::{Types, joined};
use super::{Face, spelling};

impl Face {
    pub(super) fn source(&self, types: &mut Types) -> String {
        let signatures = (self.signatures)();
        let names = joined(signatures.iter().map(|f| spelling::pascal(&f.name)));
        let offered = |f: &&Signature| self.only.is_empty() || self.only.contains(&&*f.name);
        let functions = signatures.iter().filter(offered);
        let functions: String = functions.map(|f| self.function(f, types)).collect();
        let access = if self.public { "public " } else { "" };
        let doc = spelling::doc("", &format!("The `{}` service.", self.service));
        let class = self.class;
        format!(
            "{doc}{access}static class {class}\n{{\n    internal enum Function {{ {names} }}\n{functions}}}\n\n"
        )
    }

    fn function(&self, function: &Signature, types: &mut Types) -> String {
        let (class, name) = (self.class, spelling::pascal(&function.name));
        let fields = function.params.fields();
        let needed = fields.iter().rposition(|field| !may_be_left_out(field));
        let (mut parameters, mut members, mut values) = (Vec::new(), String::new(), Vec::new());
        for (at, field) in fields.iter().enumerate() {
            let place = format!("{class}{name}{}", spelling::pascal(&field.name));
            let (ty, given) = (
                types.spell(&field.ty, &place),
                spelling::parameter(&field.name),
            );
            members += &format!("public {ty} _{at}; ");
            let (parameter, value) = match field.ty {
                _ if Some(at) <= needed => (format!("{ty} {given}"), given),
                Type::Optional(_) => (format!("{ty} {given} = null"), given),
                _ => (
                    format!("{ty}? {given} = null"),
                    format!("{given} ?? Usual<{ty}>.Value"),
                ),
            };
            parameters.push(parameter);
            values.push(format!("_{at} = {value}"));
        }
        let (result, holder, taken) = match &function.result {
            Type::Record(fields) if fields.is_empty() => ("void".to_owned(), String::new(), ""),
            ty => {
                let result = types.spell(ty, &format!("{class}{name}Result"));
                (result.clone(), format!("public {result} Value;"), ".Value")
            }
        };
        let (parameters, values, sees) = (
            parameters.join(", "),
            values.join(", "),
            self.sees_transforms,
        );
        format!(
            "\n    struct {name}In {{ {members}}}\n    struct {name}Out {{ {holder} }}\n    \
            public static {result} {name}({parameters}) =>\n        Bridge.Call<{name}In, {name}Out>\
            (ServiceId.{class}, (uint)Function.{name}, {sees}, new() {{ {values} }}){taken};\n"
        )
    }
}

fn may_be_left_out(parameter: &Field) -> bool {
    match parameter.ty {
        Type::Record(_) => ["filter", "options"].contains(&&*parameter.name),
        _ => matches!(parameter.ty, Type::Optional(_)),
    }
}
