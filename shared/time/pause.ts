/** Called between the steps of a long job, so that its caller can let other work run. */
export type Pause = () => Promise<void> | undefined;
