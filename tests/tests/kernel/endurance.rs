//! A day's reloads leave nothing behind.

use super::*;

#[derive(Debug)]
struct Usage {
    threads: usize,
    descriptors: usize,
    resident_kb: u64,
}

fn usage(game: &Game) -> Usage {
    let process = std::path::PathBuf::from(format!("/proc/{}", game.pid()));
    let count = |folder| fs::read_dir(folder).map_or(0, Iterator::count);
    let status = fs::read_to_string(process.join("status")).unwrap();
    let mut resident = status
        .split_whitespace()
        .skip_while(|word| *word != "VmRSS:");
    Usage {
        threads: count(process.join("task")),
        descriptors: count(process.join("fd")),
        resident_kb: resident.nth(1).unwrap().parse().unwrap(),
    }
}

fn copies(project: &Project) -> usize {
    let folders = fs::read_dir(project.temporary()).unwrap().flatten();
    let files = folders
        .flat_map(|folder| fs::read_dir(folder.path()))
        .flatten();
    let names = files.flatten().map(|file| file.file_name());
    names
        .filter(|name| name.to_string_lossy().ends_with(DLL_SUFFIX))
        .count()
}

#[test]
fn five_hundred_reloads_keep_threads_and_descriptors_flat_and_cost_under_a_megabyte_each() {
    let (project, mut game) = launch_walkers();
    let mut reload = |count| {
        for _ in 0..count {
            game.reload("game");
            game.step(1);
        }
        // Until its successor has proved itself, old code is held.
        game.step(60);
        game.until("kept only the copies that run", |_| copies(&project) == 3);
        usage(&game)
    };
    let (before, after) = (reload(5), reload(500));
    println!("{before:?}\n{after:?}");
    assert_eq!(after.threads, before.threads);
    assert_eq!(after.descriptors, before.descriptors);
    assert!(after.resident_kb < before.resident_kb + 500 * 1000);
    assert_eq!(game.hash(), undisturbed(625));
    finish_quietly(game);
    assert_eq!(library_folders(&project), 0);
}

#[test]
fn a_launch_clears_what_a_killed_game_left_and_spares_a_living_one() {
    let (project, mut living) = launch_walkers();
    let mut killed = project.launch();
    killed.reload("game");
    killed.kill();
    assert_eq!(library_folders(&project), 2);
    finish_quietly(project.launch());
    assert_eq!(library_folders(&project), 1);
    assert_eq!(living.reload("game"), 2);
    finish_quietly(living);
    assert_eq!(library_folders(&project), 0);
}
