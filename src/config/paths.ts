export const CONFIG_DIRECTORY = ".loopwright";

/** Returns the config path that is used if none is given. */
export function getDefaultConfigPath(hasRegistry: boolean): string {
  return `${CONFIG_DIRECTORY}/${hasRegistry ? "controller" : "taskpack"}.yaml`;
}

/** The formats of a loop file. Each is also its file extension. */
export const LOOP_FILE_FORMATS = ["yaml", "json", "md"] as const;
export type LoopFileFormat = (typeof LOOP_FILE_FORMATS)[number];

export function getDefaultLoopPath(format: LoopFileFormat): string {
  return `${CONFIG_DIRECTORY}/loop.${format}`;
}

/** The paths that are searched for a loop file if none is given. */
export const LOOP_PATHS = LOOP_FILE_FORMATS.map(getDefaultLoopPath);

/** The search paths with no registry. The ControllerConfig is last, so that its missing registry is reported. */
export const UNMANAGED_PATHS = [getDefaultConfigPath(false), ...LOOP_PATHS, getDefaultConfigPath(true)];
