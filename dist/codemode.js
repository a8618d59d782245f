await (await import("./index.js")).codemodeWorker();
