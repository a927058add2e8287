// Plain JavaScript in a process of its own, so that no loader's work is timed.
const marks = [performance.now()];
const { World } = await import(process.argv[2]);
marks.push(performance.now());
const world = new World();
marks.push(performance.now());
world.addRope({ from: { x: 0, y: 0, z: 0 }, to: { x: 1, y: 0, z: 0 }, segments: 20 }).first.pin();
marks.push(performance.now());
world.step();
marks.push(performance.now());
console.log(JSON.stringify(marks.slice(1).map((mark, i) => mark - marks[i])));
