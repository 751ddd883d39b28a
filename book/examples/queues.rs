//! A queue of your own: last in, first out, for when the newest request matters most. On real
//! threads.

use std::error::Error;
use std::sync::mpsc;

use poolbook::{Policy, Queue, Task, TaskQueue, ThreadPool};

// ANCHOR: stack
struct Stack {
    tasks: Vec<Task>,
    capacity: usize,
}

impl TaskQueue for Stack {
    fn push(&mut self, task: Task) -> Result<(), Task> {
        if self.tasks.len() == self.capacity {
            return Err(task);
        }
        self.tasks.push(task);
        Ok(())
    }

    fn pop(&mut self) -> Option<Task> {
        self.tasks.pop()
    }

    fn len(&self) -> usize {
        self.tasks.len()
    }

    fn iter(&self) -> Box<dyn Iterator<Item = &Task> + '_> {
        Box::new(self.tasks.iter().rev())
    }

    fn remove_where(&mut self, chosen: &mut dyn FnMut(&Task) -> bool) -> Vec<Task> {
        let mut removed: Vec<_> = self.tasks.extract_if(.., |task| chosen(task)).collect();
        removed.reverse();
        removed
    }
}
// ANCHOR_END: stack

fn main() -> Result<(), Box<dyn Error>> {
    let stack = || Queue::custom(Stack { tasks: Vec::new(), capacity: 3 });
    println!("tasks 1 to 5 arrive at a busy worker; these run, in this order:");
    println!("bounded(3), discard         {:?}", order(Queue::bounded(3), Policy::Discard)?);
    println!("bounded(3), discard-oldest  {:?}", order(Queue::bounded(3), Policy::DiscardOldest)?);
    println!("stack of 3, discard         {:?}", order(stack(), Policy::Discard)?);
    println!("stack of 3, discard-oldest  {:?}", order(stack(), Policy::DiscardOldest)?);
    Ok(())
}

fn order(queue: Queue, policy: Policy) -> Result<Vec<u32>, Box<dyn Error>> {
    let pool = ThreadPool::builder().max_size(1).queue(queue).policy(policy).build()?;
    let (gate, opened) = mpsc::channel::<()>();
    pool.execute(move || _ = opened.recv())?;

    let (report, ran) = mpsc::channel();
    for number in 1..=5 {
        let report = report.clone();
        pool.execute(move || _ = report.send(number))?;
    }
    drop(gate);
    pool.close()?;
    Ok(ran.try_iter().collect())
}
