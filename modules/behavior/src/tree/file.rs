//! The syntax of `.btree` and `.blackboard` files.

use keel::prelude::*;
use keel::schema::{self, Problem};
use keel::standard::assets::{AssetData, Assets, Import};
use keel::yaml::Document;

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;

/// The asset. It stays text, since what it means depends on the modules that run.
#[derive(Data, Clone, Default, PartialEq)]
pub struct TreeFile {
    pub path: String,
    pub text: String,
    /// Its subtrees and includes, for the tools that follow references.
    pub uses: Vec<Asset>,
}

impl AssetData for TreeFile {
    const KIND: &'static str = "behavior_tree";
}

/// One of the files that a program was made from.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Source {
    pub asset: Asset,
    pub path: String,
    pub text: String,
    /// Why it could not be loaded; empty if it was.
    pub error: String,
}

impl Source {
    pub fn load(ctx: &Context, asset: &Asset) -> Self {
        let (TreeFile { path, text, .. }, error) = match ctx.service::<dyn Assets>().get(asset) {
            Ok(file) => (file, String::new()),
            Err(error) => (TreeFile::default(), error.to_string()),
        };
        let asset = asset.clone();
        Self {
            asset,
            path,
            text,
            error,
        }
    }

    pub fn document(&self) -> Document {
        let name = if self.path.is_empty() {
            &self.asset.0
        } else {
            &self.path
        };
        Document {
            name: name.clone(),
            text: self.text.clone(),
        }
    }

    pub fn parse(&self) -> Result<TreeText> {
        if !self.error.is_empty() {
            return Err(Error::invalid(&self.error));
        }
        parse(&self.document())
    }
}

#[derive(Data, Clone, Default)]
pub struct TreeText {
    doc: String,
    pub include: Vec<Asset>,
    pub blackboard: Value,
    pub params: Value,
    pub root: Value,
}

#[derive(Data, Clone, Default)]
pub struct NodeText {
    #[keel(required)]
    pub r#type: String,
    pub name: String,
    doc: String,
    pub params: Value,
    pub conditions: Vec<Value>,
    pub services: Vec<Value>,
    pub children: Vec<Value>,
    pub child: Value,
    pub score: Value,
    pub weight: Value,
    /// Where an editor draws it.
    position: Option<Vec2>,
}

#[derive(Data, Clone, Default)]
pub struct ConditionText {
    #[keel(required)]
    pub r#type: String,
    pub name: String,
    pub params: Value,
    pub aborts: Aborts,
    pub not: bool,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Aborts {
    #[default]
    None,
    Self_,
    LowerPriority,
    Both,
}

#[derive(Data, Clone)]
pub struct ServiceText {
    #[keel(required)]
    pub r#type: String,
    pub name: String,
    pub params: Value,
    #[keel(default = 0.5, min = 0)]
    pub interval: f32,
}

/// [`Data::from_value`], with the way to a fault.
pub fn read<T: Data>(value: &Value) -> Result<T, Problem> {
    T::from_bytes(&schema::from_value(&T::ty(), value)?).map_err(Problem::new)
}

fn parse(document: &Document) -> Result<TreeText> {
    if document.text.len() > MAX_BYTES {
        return Err(Error::invalid("it is past the limit of 1 MB").at(&document.name));
    }
    document.parse_as(FORMAT)
}

pub fn import(file: &Import) -> Result<TreeFile> {
    let (text, _, false) = encoding_rs::UTF_8.decode(file.bytes()) else {
        return Err(Error::invalid("this is not UTF-8 text; save it as UTF-8"));
    };
    let document = Document {
        name: file.path().to_owned(),
        text: text.into_owned(),
    };
    let TreeText {
        include: mut uses,
        root,
        ..
    } = parse(&document)?;
    find_subtrees(&root, &mut uses);
    Ok(TreeFile {
        path: document.name,
        text: document.text,
        uses,
    })
}

fn find_subtrees(node: &Value, uses: &mut Vec<Asset>) {
    let Ok(node) = read::<NodeText>(node) else {
        return;
    };
    if node.r#type.eq_ignore_ascii_case("subtree") {
        let trees = node
            .params
            .entries()
            .iter()
            .filter(|(name, _)| name.eq_ignore_ascii_case("tree"));
        uses.extend(trees.filter_map(|(_, tree)| read(tree).ok()));
    }
    for child in node.children.iter().chain([&node.child]) {
        find_subtrees(child, uses);
    }
}
