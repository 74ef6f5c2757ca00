//! Maps from the Tiled editor.

use keel_tests::json;

use crate::easel::*;
use crate::solids::boxes;

const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="four" tilewidth="8" tileheight="8" tilecount="4" columns="2">
 <image source="../../four.png" width="16" height="16"/>
 <tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
</tileset>"#;

const CSV: &str = r#"<data encoding="csv">
1,2,
3,2147483653
</data>"#;

fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="0">
 <tileset firstgid="1" source="sets/four.tsx"/>
 <tileset firstgid="5" name="loose" tilewidth="16" tileheight="16" tilecount="1" columns="0">
  <tile id="0"><image source="../four.png" width="16" height="16"/></tile>
 </tileset>
 {layers}
</map>"#
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer id="1" name="ground" width="2" height="2">{data}</layer>"#)
}

fn open(easel: &mut Easel, name: &str, text: &str) {
    easel.project.write("maps/sets/four.tsx", TILESET);
    let map = format!("maps/{name}.tmx");
    easel.project.write(&map, text);
    _ = easel
        .game
        .try_call("world.despawn", json!({"entity": "map"}));
    easel.add("map", [0.0; 2], json!({"tilemap": {"map": map}}));
}

#[test]
fn a_map_is_drawn_and_solid_and_follows_its_file() {
    let mut easel = Easel::new();
    let veil = layer(r#"<data encoding="csv">4,0,0,0</data>"#);
    let veil = format!(r#"<group id="2" offsetx="-16" opacity="0.5">{veil}</group>"#);
    open(&mut easel, "a", &tmx(&(layer(CSV) + &veil)));
    let picture = easel.picture();
    assert_eq!(picture.quarters(1.0, -1.0, 0.25), [RED, GREEN, BLUE, GREEN]);
    assert_close(picture.at(-1.5, -0.5), [188; 3]);
    assert_eq!(
        boxes(&mut easel),
        [[1.0, 0.0, 2.0, 1.0], [0.0, 1.0, 1.0, 2.0]]
    );

    let walls = tmx(&layer(r#"<data encoding="csv">2,2,2,2</data>"#));
    easel.project.write("maps/a.tmx", walls);
    easel.game.until("the new walls", |game| {
        game.step(1);
        game.get("map", "collider2d")["points"] == json!([[0.0, 0.0], [2.0, -2.0]])
    });
    assert_eq!(easel.picture().quarters(1.0, -1.0, 0.25), [GREEN; 4]);
    let log = easel.game.finish();
    assert!(!log.contains("warning"), "{log}");
}

#[test]
fn each_way_of_saving_gives_the_same_tiles() {
    let mut easel = Easel::without_renderer();
    let clean = tmx(&layer(CSV));
    let zlib = r#"<data encoding="base64" compression="zlib">eJxjZGBgYAJiZiBmZWBoAAAA5ACM</data>"#;
    let chunk = r#"<data encoding="csv"><chunk x="0" y="0" width="2" height="2">1,2,3,2147483653</chunk></data>"#;
    let files = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace("sets/four.tsx", "Sets/Four.TSX"),
        tmx(&layer(zlib)),
        tmx(&layer(chunk)).replace(r#"infinite="0""#, r#"infinite="1""#),
    ];
    for (number, text) in files.iter().enumerate() {
        open(&mut easel, &format!("way{number}"), text);
        let tiles = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| {
            let cell = json!({"entity": "map", "column": column, "row": row});
            easel.game.call("tilemap.get", cell)["tile"].take()
        });
        assert_eq!(tiles, [1, 2, 3, 0x8000_0005u32], "{text}");
    }
}

#[test]
fn a_faulty_map_names_its_file_and_the_cause() {
    let mut easel = Easel::without_renderer();
    let clean = tmx(&layer(CSV));
    let zstd = r#"<data encoding="base64" compression="zstd">AAAA</data>"#;
    let cases = [
        (clean.replace("orthogonal", "isometric"), "only orthogonal"),
        (clean.replace("four.tsx", "gone.tsx"), "gone.tsx"),
        (clean.replace("3,2147483653", "3"), "fewer tiles"),
        (
            clean.replace(r#"width="2""#, r#"width="2000000""#),
            "at most 4096",
        ),
        (
            r#"<map><tileset firstgid="1" tilecount="4294967295"/></map>"#.to_owned(),
            "past the limit of 131072",
        ),
        (tmx(&layer(zstd)), "choose CSV"),
        (clean[..clean.len() / 2].to_owned(), "not a valid Tiled map"),
        (String::new(), "not a valid Tiled map"),
    ];
    for (number, (text, cause)) in cases.iter().enumerate() {
        open(&mut easel, &format!("bad{number}"), text);
        let (status, file) = (easel.status("map"), format!("bad{number}.tmx"));
        assert!(status.contains(cause) && status.contains(&file), "{status}");
    }
    assert_eq!(easel.game.module("tilemap")["state"], "running");
}

#[test]
fn object_and_image_layers_are_left_out_with_a_warning() {
    let mut easel = Easel::without_renderer();
    let others = r#"<objectgroup name="spawns"><object id="1" x="0" y="0"/></objectgroup><objectgroup name="unused"/>
        <imagelayer name="sky"><image source="../four.png" width="16" height="16"/></imagelayer>"#;
    open(&mut easel, "a", &tmx(&(layer(CSV) + others)));
    let report = easel
        .game
        .call("asset.import", json!({"path": "maps/a.tmx"}));
    let warnings = report["warnings"].to_string();
    assert!(
        warnings.contains("object layer `spawns`") && warnings.contains("image layer `sky`"),
        "{warnings}"
    );
    assert!(!warnings.contains("unused"), "{warnings}");
}
