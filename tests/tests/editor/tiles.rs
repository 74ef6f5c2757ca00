//! Painting tiles.

use keel_tests::{Value, json};

use crate::workstation::{Point, Workstation, project};

const SCENE: &str = "entities:
  - {name: eye, components: {transform: {position: [0, 0, 10]}, camera: {projection: orthographic, height: 12}}}
  - {name: level, components: {transform: {position: [-4, 3, 0]}, tilemap: MAP}}
";
const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilecount="3" columns="3" tilewidth="16" tileheight="16">
<image source="tiles.png" width="48" height="16"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;

fn open(test: &str, tilemap: &str) -> Option<Workstation> {
    let project = project(&SCENE.replace("MAP", tilemap), &["physics2d", "tilemap"]);
    project.write("assets/level.tmx", MAP);
    let colors = [[90, 170, 70], [140, 100, 60], [70, 130, 220]];
    let picture = image::RgbImage::from_fn(48, 16, |x, _| colors[x as usize / 16].into());
    picture.save(project.path("assets/tiles.png")).unwrap();
    let mut station = Workstation::on(test, project)?;
    station.click("Hierarchy/level");
    station.click("Inspector/Paint tiles");
    Some(station)
}

fn cell(station: &mut Workstation, column: u8, row: u8) -> Point {
    station.point(
        "Viewport/Cell",
        [f64::from(column) + 0.5, f64::from(row) + 0.5],
    )
}

fn stroke(station: &mut Workstation, from: [u8; 2], to: [u8; 2]) {
    let [from, to] = [from, to].map(|[column, row]| cell(station, column, row));
    station.drag_between(from, to);
}

fn rows(station: &mut Workstation) -> Value {
    station.game.get("level", "tilemap")["layers"][0]["rows"].take()
}

#[test]
fn each_tool_paints_its_cells_and_a_stroke_is_one_entry() {
    let Some(mut station) = open("tiles", "{}") else {
        return;
    };
    let first = station.game.hash();
    station.drag("Content/tiles.png", "Tiles/tiles.add_tileset");
    stroke(&mut station, [0, 0], [5, 0]);
    assert_eq!(rows(&mut station), json!([[1, 1, 1, 1, 1, 1]]));
    station.click("Tiles/Tile 2");
    station.click("Tiles/Solid");
    station.click("Tiles/Rectangle");
    stroke(&mut station, [2, 2], [1, 1]);
    station.click("Tiles/Tile 3");
    station.click("Tiles/Fill");
    stroke(&mut station, [4, 1], [4, 1]);
    assert_eq!(
        rows(&mut station),
        json!([[1, 1, 1, 1, 1, 1], [0, 2, 2, 3, 3, 3], [0, 2, 2, 3, 3, 3]])
    );
    assert_eq!(
        station.game.call(
            "tilemap.get",
            json!({"entity": "level", "column": 1, "row": 1})
        ),
        json!({"tile": 2, "solid": true})
    );

    station.click("Tiles/Brush");
    station.holding("shift", |station| stroke(station, [5, 2], [0, 2]));
    station.holding("ctrl", |station| stroke(station, [1, 1], [1, 1]));
    station.click("Tiles/Flip across");
    stroke(&mut station, [0, 1], [0, 1]);
    assert_eq!(
        rows(&mut station),
        json!([[1, 1, 1, 1, 1, 1], [(1_u32 << 31) + 2, 2, 2, 3, 3, 3]])
    );
    assert_eq!(station.selection(), ["level"]);
    station.screenshot("tiles");

    assert_eq!(station.status()["undo"].as_array().unwrap().len(), 7);
    station.keys(&["ctrl+z"; 7].join(" "));
    assert_eq!(station.game.hash(), first);
}

#[test]
fn a_map_file_is_painted_over_and_left_as_it_is() {
    let Some(mut station) = open("tiles file", "{map: assets/level.tmx}") else {
        return;
    };
    for tile in ["Tiles/Tile 2", "Tiles/Tile 3"] {
        station.click(tile);
        stroke(&mut station, [0, 0], [0, 0]);
    }
    assert_eq!(
        station.game.get("level", "tilemap")["edits"],
        json!([{"layer": "ground", "column": 0, "row": 0, "tile": 3}])
    );
    station.click("Tiles/Add layer");
    stroke(&mut station, [1, 0], [1, 0]);
    assert_eq!(rows(&mut station), json!([[0, 3]]));
    assert_eq!(station.project.read("assets/level.tmx"), MAP);
}
