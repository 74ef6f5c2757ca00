//! Files that are dragged from another program.

use keel_tests::json;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt, EventMask, PropMode, WindowClass};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::desktop::Desktop;

/// Plays a file manager's side of the XDND protocol.
fn drop_file(desktop: &mut Desktop, uri: &str) {
    let (screen, x) = (&desktop.screen, &desktop.screen.connection);
    let (source, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
    let (class, plain) = (WindowClass::INPUT_ONLY, &Default::default());
    x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, plain)
        .unwrap();
    x.set_selection_owner(source, screen.atom("XdndSelection"), CURRENT_TIME)
        .unwrap();
    screen.tell(
        "XdndEnter",
        [source, 5 << 24, screen.atom("text/uri-list"), NONE, NONE],
    );
    screen.tell(
        "XdndPosition",
        [source, 0, 0, CURRENT_TIME, screen.atom("XdndActionCopy")],
    );
    let mut request = None;
    desktop.game.until("asked for the file's name", |_| {
        if let Some(Event::SelectionRequest(asked)) = x.poll_for_event().unwrap() {
            request = Some(asked);
        }
        request.is_some()
    });
    let asked = request.unwrap();
    let (window, property, target) = (asked.requestor, asked.property, asked.target);
    x.change_property8(PropMode::REPLACE, window, property, target, uri.as_bytes())
        .unwrap();
    let answer = xproto::SelectionNotifyEvent {
        response_type: xproto::SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: asked.time,
        requestor: window,
        selection: asked.selection,
        target,
        property,
    };
    x.send_event(false, window, EventMask::NO_EVENT, answer)
        .unwrap();
    screen.tell("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
}

#[test]
fn a_dropped_file_is_reported_by_its_path() {
    let Some(mut desktop) = Desktop::blank("a_dropped_file") else {
        return;
    };
    (desktop.game).call("bus.watch", json!({"topic": "window.file"}));
    let file = desktop
        .project
        .write("my level.obj", "")
        .canonicalize()
        .unwrap();
    let path = file.to_str().unwrap();
    drop_file(
        &mut desktop,
        &format!("file://{}\r\n", path.replace(' ', "%20")),
    );
    assert_eq!(desktop.until_sent("window.file", "path", 1), [path]);
}
