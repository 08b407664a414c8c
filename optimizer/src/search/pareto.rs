//! Ranking points by several objectives at once. Higher is better in each.

/// Whether `a` is nowhere worse than `b`, and somewhere better.
fn dominates(a: &[f64], b: &[f64]) -> bool {
    a != b && a.iter().zip(b).all(|(a, b)| a >= b)
}

/// The indices of the points, front by front. The first has those that no other beats in every
/// objective, the second those that only the first beats, and so on.
pub(super) fn fronts(points: &[Vec<f64>]) -> Vec<Vec<usize>> {
    // In this order nobody is dominated by a later point, so each can be placed as it comes.
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by(|&a, &b| {
        let by_each =
            points[b].iter().zip(&points[a]).map(|(b, a)| (b + 0.0).total_cmp(&(a + 0.0)));
        by_each.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
    });
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for index in order {
        // With two objectives, a front's last point is its best in the second, and speaks for all.
        let to_try = if points[index].len() <= 2 { 1 } else { usize::MAX };
        let beats = |front: &Vec<usize>| {
            front.iter().rev().take(to_try).any(|&other| dominates(&points[other], &points[index]))
        };
        let rank = fronts.partition_point(beats);
        if rank == fronts.len() {
            fronts.push(Vec::new());
        }
        fronts[rank].push(index);
    }
    fronts
}

/// The indices of the points that no other beats in every objective, the best in the first objective first.
///
/// ```
/// let points = [vec![1.0, 5.0], vec![2.0, 2.0], vec![3.0, 2.0]];
/// assert_eq!(dainte::search::undominated(&points), [2, 0]);
/// ```
pub fn undominated(points: &[Vec<f64>]) -> Vec<usize> {
    fronts(points).into_iter().next().unwrap_or_default()
}

/// For each point of a front, how far apart its neighbours are. At an end that is infinite.
pub(super) fn crowding(points: &[Vec<f64>], front: &[usize]) -> Vec<f64> {
    let mut room = vec![0.0; front.len()];
    for objective in 0..points[front[0]].len() {
        let value = |at: usize| points[front[at]].get(objective).copied().unwrap_or_default();
        let mut order: Vec<_> = (0..front.len()).collect();
        order.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        let least = order[0];
        let most = order[order.len() - 1];
        let span = value(most) - value(least);
        if span.is_normal() {
            for three in order.windows(3) {
                room[three[1]] += (value(three[2]) - value(three[0])) / span;
            }
        }
        room[least] = f64::INFINITY;
        room[most] = f64::INFINITY;
    }
    room
}
