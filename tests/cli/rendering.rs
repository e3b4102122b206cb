//! `render`.

use std::fs::File;

use crate::Desk;

#[test]
fn what_cannot_be_drawn_is_refused_before_any_driver_is_needed() {
    let desk = Desk::new().with("old.gif", "mine");
    for (line, cause) in [
        ("course/wall --out a.mp4", "must end in .png or .gif"),
        ("course/wall --out old.gif", "--force"),
        (
            "course/wall --out a.gif --frames 40..900",
            "ends at frame 44",
        ),
        ("course/wall --out a.gif --size 5x5", "sides from 160"),
        (
            "course/wall --out a.gif --ask grab",
            "not among these frames",
        ),
        ("course --out a.gif", "more than one frame"),
    ] {
        let outcome = desk.call(&Vec::from_iter(
            ["render"].into_iter().chain(line.split(' ')),
        ));
        assert!(
            outcome.status == 2 && outcome.err.contains(cause),
            "{line}: {outcome:?}"
        );
    }
    assert_eq!(desk.read("old.gif"), "mine");
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_gif_keeps_the_games_time_and_dwells_on_the_answer() {
    let desk = Desk::new();
    let delays = |recording, more: &[&str]| {
        let line = [
            "render", recording, "--out", "a.gif", "--force", "--frames", "14..26", "--size",
            "320x200",
        ];
        assert_eq!(desk.call(&[&line, more].concat()).status, 0);
        let mut gif = gif::Decoder::new(File::open(desk.0.path().join("a.gif")).unwrap()).unwrap();
        assert_eq!((gif.width(), gif.height()), (320, 200));
        Vec::from_iter(std::iter::from_fn(|| {
            Some(gif.read_next_frame().unwrap()?.delay)
        }))
    };
    // Twelve updates are a second, and the last picture stays for another.
    let plain = delays("course/missed-grab", &["--no-answer"]);
    assert_eq!((plain.len(), plain.iter().sum::<u16>()), (13, 200));
    assert!(
        delays("course/missed-grab", &[])
            .iter()
            .any(|it| *it >= 300)
    );

    // A route that goes on from there has the same frames, but is not about the missed jump.
    let route = "route course/missed-grab --to frame>100 --updates 20000 --save route.ron";
    assert_eq!(desk.call(&Vec::from_iter(route.split(' '))).status, 0);
    assert_eq!(delays("route.ron", &[]), plain);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_png_shows_the_deciding_probe() {
    let desk = Desk::new();
    let hit_pixels = |frame| {
        let outcome = desk.call(&[
            "render",
            "course/wall",
            "--out",
            "a.png",
            "--force",
            "--frames",
            frame,
        ]);
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let file = std::io::BufReader::new(File::open(desk.0.path().join("a.png")).unwrap());
        let mut pixels = vec![0; 800 * 450 * 3];
        png::Decoder::new(file)
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        pixels
            .chunks(3)
            .filter(|it| it[0] > 240 && (100..140).contains(&it[1]) && it[2] < 80)
            .count()
    };
    assert!(hit_pixels("44") > 200);
    assert_eq!(hit_pixels("30"), 0);
}
