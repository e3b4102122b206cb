//! The game's authored distances and transitions.

use super::Sequence;

const WALK: Sequence = Sequence::WALK;
const RUN: Sequence = Sequence::RUN;
const STAND: Sequence = Sequence::STAND;
const STAND_BACK: Sequence = Sequence::STAND_BACK;
const PIVOT: Sequence = Sequence::PIVOT;
const FALL: Sequence = Sequence::FALL;

pub(super) struct Table {
    /// The distance of each frame.
    pub walk: &'static [i16],
    pub run: &'static [i16],
    /// The transitions, in groups that several sets share.
    pub links: &'static [&'static [Link]],
}

pub(super) struct Link {
    pub from: Sequence,
    /// The frame that it leaves from; none for every frame.
    pub exit: Option<i16>,
    pub to: Sequence,
    pub entry: i16,
    pub distance: i16,
}

const fn link(from: Sequence, exit: i16, to: Sequence, entry: i16, distance: i16) -> Link {
    Link {
        from,
        exit: Some(exit),
        to,
        entry,
        distance,
    }
}

const IN_ALL: &[Link] = &[
    link(WALK, 0, FALL, 0, 0),
    link(STAND, 1, PIVOT, 0, 0),
    link(STAND, 1, FALL, 0, 0),
    link(STAND_BACK, 1, PIVOT, 6, 0),
    Link {
        exit: None,
        ..link(PIVOT, 0, STAND, 1, 0)
    },
];

const IN_A_AND_B: &[Link] = &[
    link(WALK, 1, RUN, 5, 500),
    link(WALK, 7, RUN, 0, 500),
    link(WALK, 4, STAND, 0, 150),
    link(WALK, 10, STAND, 0, 150),
    link(WALK, 0, STAND_BACK, 0, 500),
    link(WALK, 6, STAND_BACK, 0, 500),
    link(RUN, 2, WALK, 2, 0),
    link(RUN, 7, WALK, 9, 0),
    link(STAND, 1, WALK, 5, -50),
    link(STAND_BACK, 1, WALK, 4, 300),
];

const IN_C_TO_E: &[Link] = &[
    link(WALK, 5, RUN, 8, 300),
    link(WALK, 6, STAND, 1, 0),
    link(WALK, 0, PIVOT, 0, 0),
    link(WALK, 3, FALL, 0, 0),
    link(RUN, 3, WALK, 2, 0),
    link(RUN, 8, WALK, 6, 0),
    link(RUN, 0, FALL, 0, 0),
    link(RUN, 4, FALL, 0, 0),
    link(STAND, 1, WALK, 7, 500),
    link(STAND_BACK, 1, WALK, 2, 0),
];

const LIGHT_WALK: &[i16] = &[150, 240, 170, 240, 80, 380, 130, 260, 160, 240, 80, 380];
const LIGHT_RUN: &[i16] = &[260, 640, 870, 360, 400, 280, 640, 870, 360, 400];

/// Sets A to E.
pub(super) static TABLES: [Table; 5] = [
    Table {
        walk: LIGHT_WALK,
        run: LIGHT_RUN,
        links: &[
            IN_ALL,
            IN_A_AND_B,
            &[
                link(WALK, 4, FALL, 6, 0),
                link(RUN, 0, FALL, 6, 0),
                link(RUN, 4, FALL, 6, 0),
            ],
        ],
    },
    Table {
        walk: LIGHT_WALK,
        run: LIGHT_RUN,
        links: &[
            IN_ALL,
            IN_A_AND_B,
            &[
                link(WALK, 4, FALL, 4, 0),
                link(RUN, 0, FALL, 4, 0),
                link(RUN, 4, FALL, 4, 0),
            ],
        ],
    },
    Table {
        walk: &[0, 320, 260, 160, 40, 320, 260, 260],
        run: &[300, 350, 260, 360, 800, 300, 350, 260, 360, 800],
        links: &[
            IN_ALL,
            IN_C_TO_E,
            &[
                link(WALK, 2, RUN, 4, 300),
                link(WALK, 2, STAND, 1, 200),
                link(WALK, 3, STAND_BACK, 1, 250),
                link(WALK, 7, STAND_BACK, 1, 350),
            ],
        ],
    },
    Table {
        walk: &[0, 360, 260, 160, 100, 360, 260, 260],
        run: &[400, 350, 300, 400, 800, 400, 350, 260, 400, 800],
        links: &[
            IN_ALL,
            IN_C_TO_E,
            &[
                link(WALK, 2, RUN, 4, 300),
                link(WALK, 2, STAND, 1, 200),
                link(WALK, 3, STAND_BACK, 1, 300),
                link(WALK, 7, STAND_BACK, 1, 400),
            ],
        ],
    },
    Table {
        walk: &[0, 420, 320, 200, 40, 420, 200, 260],
        run: &[400, 500, 300, 470, 1000, 400, 500, 300, 470, 800],
        links: &[
            IN_ALL,
            IN_C_TO_E,
            &[
                link(WALK, 2, RUN, 4, 200),
                link(WALK, 2, STAND, 1, 0),
                link(WALK, 3, STAND_BACK, 1, 500),
                link(WALK, 7, STAND_BACK, 1, 400),
            ],
        ],
    },
];
