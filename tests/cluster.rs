//! Real MPI ranks on this machine. They need `--features mpi` and Open MPI.

use crate::*;

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_does_not_run_the_job_once_for_each_rank() {
    let desk = Desk::new();
    let as_rank = |rank: &str| {
        finish(
            desk.command(PROGRAM, "evolve")
                .env("OMPI_COMM_WORLD_SIZE", "3")
                .env("OMPI_COMM_WORLD_RANK", rank)
                .spawn()
                .unwrap(),
        )
    };
    as_rank("0").fails(1, "built without MPI");
    as_rank("2").fails(1, "built without MPI");
    assert!(!desk.path("results").exists());
}

#[cfg(all(feature = "mpi", target_os = "linux"))]
mod ranks {
    use super::*;

    const MPIRUN: &str = "--allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader --mca oob_tcp_if_include lo";

    fn launch(desk: &Desk, ranks: u32, arguments: &str) -> Child {
        desk.command(
            "mpirun",
            &format!("{MPIRUN} -n {ranks} {PROGRAM} {arguments} --threads 2 --quiet"),
        )
        .spawn()
        .unwrap()
    }

    /// The processes that `mpirun` started, in order of rank.
    fn ranks_of(mpirun: &Child) -> Vec<u32> {
        let listed =
            std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", mpirun.id())).unwrap();
        listed.split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    #[test]
    fn any_number_of_ranks_gives_the_bytes_of_no_mpi_and_the_others_need_no_files() {
        for way in [
            "--set arena.map=yard.wkt",
            "arms-race",
            "forage",
            "league",
            "trade-off",
            "--set conditions.a.arena.map=yard.wkt --set unseen.b.teams.runners.brain=steering",
            "--set evolve.algorithm=map-elites",
            "--repeats 2 --sweep game.tag_reach=1,2",
        ] {
            let desk = Desk::new();
            desk.write("yard.wkt", "POLYGON ((0 0, 40 0, 40 30, 0 30), (18 5, 20 5, 20 9))");
            std::fs::create_dir(desk.path("elsewhere")).unwrap();
            let evolve = |out: &str, generations: u32| {
                format!(
                    "evolve {way} {SMALL} --set evolve.matches=30 --set evolve.generations={generations} --out {out}"
                )
            };
            desk.json(&evolve("alone", 4));
            finish(launch(&desk, 1, &evolve("one", 4))).ok();
            let apart = format!(
                "{} : -n 3 --wdir {} {PROGRAM} evolve",
                evolve("four", 4),
                desk.path("elsewhere").display()
            );
            assert_eq!(
                finish(launch(&desk, 1, &apart)).ok().out.matches("Watch it with").count(),
                1
            );
            finish(launch(&desk, 2, &evolve("mixed", 2))).ok();
            finish(launch(&desk, 3, "resume mixed --generations 4")).ok();
            assert!(
                ["one", "four", "mixed"]
                    .iter()
                    .all(|run| desk.results(run) == desk.results("alone")),
                "{way}"
            );
            assert_eq!(std::fs::read_dir(desk.path("elsewhere")).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_tournament_an_exploit_an_audit_and_a_tuning_give_the_figures_of_no_mpi() {
        let desk = Desk::new();
        for (run, brain) in [("a", "classic"), ("b", "steering")] {
            desk.json(&format!("evolve {SMALL} --generations 2 --set evolve.test=300 --set teams.taggers.brain={brain} --out {run}"));
        }
        for (command, field) in [
            ("tournament a b", "/payoffs"),
            ("exploit a --set teams.runners.brain=steering", "/teams/taggers/exploited"),
            ("audit arena --set game.duration=4", "/answers"),
            (
                "evolve arena --set game.duration=9 --set evolve.adapt=[blue] --set evolve.stats={damage={}} --set evolve.objective={'mage.wins'={target=0.5}} --generations 2",
                "/adaptation",
            ),
        ] {
            let spread = finish(launch(&desk, 3, &format!("{command} --json"))).json();
            assert_eq!(spread.pointer(field).unwrap(), desk.json(command).pointer(field).unwrap());
        }
    }

    #[test]
    fn a_job_resumes_after_a_rank_is_killed_or_told_to_stop() {
        for (rank, name) in [(2, "KILL"), (0, "TERM"), (1, "TERM")] {
            let desk = Desk::new();
            let settings = format!("{SMALL} --set evolve.matches=40");
            let job = launch(
                &desk,
                3,
                &format!("evolve {settings} --set evolve.generations=100000 --out cut"),
            );
            desk.wait_for("cut/history.csv");
            signal(ranks_of(&job)[rank], name);
            let output = finish(job);
            assert!(
                output.status != Some(0)
                    && (name == "KILL" || output.err.contains("Stopped, and saved")),
                "{}",
                output.err
            );
            let total = desk.json("check cut")["generations"].as_u64().unwrap() + 2;
            finish(launch(&desk, 2, &format!("resume cut --generations {total}"))).ok();
            desk.json(&format!("evolve {settings} --set evolve.generations={total} --out whole"));
            assert!(desk.results("cut") == desk.results("whole"));
        }
    }

    #[test]
    fn an_error_ends_the_job_with_its_message_and_a_rank_of_another_program_is_refused() {
        let desk = Desk::new();
        finish(launch(&desk, 2, "evolve --set game.tick=0")).fails(2, "tick must be more than 0");
        finish(launch(
            &desk,
            1,
            &format!("evolve : -n 1 {} evolve", example("own_brain").display()),
        ))
        .fails(1, "rank 1 is another version");
        assert!(!desk.path("results").exists());
    }

    #[test]
    fn an_error_or_a_panic_on_another_rank_ends_the_job_with_its_message() {
        let (desk, program) = (Desk::new(), example("faulty_rank"));
        for (flags, message) in
            [("", "rank 1: gauge is NaN"), ("-x PANIC=1", "rank 1: the gauge broke")]
        {
            // It is long, so that rank 0 cannot play all of it before rank 1 has a share.
            let job = format!("{MPIRUN} {flags} -n 3 {} evolve --quiet", program.display());
            finish(desk.command("mpirun", &job).spawn().unwrap()).fails(1, message);
        }
    }
}
