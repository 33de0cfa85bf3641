// Declares the types of the JSON that crosses the bridge: messages to Python and DOM commands from it.
// This module has no runtime code. `tsc` checks every `sendMessage` call and every command handler against it.

// Messages to Python. game/app/ handles them.

/**
 * @typedef {object} ViewInfo
 * @property {number} width The width of #board in CSS pixels.
 * @property {number} ratio The device pixel ratio.
 * @property {boolean} accelerated Whether the canvas has a WebGL context.
 * @property {boolean} seeThrough Whether the canvas is transparent, so that the page shows the bowl behind it.
 * @property {boolean} dark Whether the user prefers a dark colour scheme.
 * @property {boolean} reducedMotion Whether the user prefers reduced motion.
 * @property {boolean} wide Whether the window has room for a large ghost bowl.
 * @property {boolean} portrait Whether the window is at least as high as it is wide.
 * @property {boolean} tall Whether the window has room for a ghost bowl above the player's.
 * @property {boolean} touch Whether the primary pointer is coarse.
 */

/**
 * Browser capabilities. A `device` message updates only the fields that it contains.
 * @typedef {object} DeviceInfo
 * @property {string} [user_agent] The user agent string.
 * @property {number} [touch_point_count] `navigator.maxTouchPoints`.
 * @property {boolean} [can_vibrate] Whether `navigator.vibrate` exists.
 * @property {boolean} [can_store] Whether localStorage is readable.
 * @property {boolean} [is_framed] Whether the page is in a cross-origin iframe.
 * @property {boolean} [is_hosted] False for the single-file build.
 * @property {boolean} [is_installed] Whether the page is running as an installed app.
 * @property {boolean} [can_prompt_install] Whether the browser's install prompt is available.
 * @property {boolean} [is_offline_ready] Whether the service worker has cached the site.
 * @property {string} [standalone_url] The URL that opens the game outside an iframe.
 * @property {number} [first_weekday] The first day of the week in the user's locale, from 0 for Monday to 6.
 */

/**
 * @typedef {[
 *   phase: "down" | "move" | "up" | "cancel",
 *   pointerId: number,
 *   pointerType: string,
 *   clientX: number,
 *   clientY: number,
 *   region: "stage" | "control" | "near-control" | "",
 *   isPrimary: boolean,
 *   timeMs: number,
 * ]} PointerFields
 */

/** @typedef {"composition" | "field" | "slider" | "checkbox" | "button" | ""} FocusType */
/** @typedef {[left: number, top: number, width: number, height: number]} Rect */
/** @typedef {"copied" | "code_copied" | "copy_by_hand" | "picture_saved"} ShareOutcome */

/**
 * An action name that is known only at runtime, from a `data-*` attribute or the `scheduleAction` command.
 * The brand prevents a misspelt string literal from matching this type.
 * @typedef {string & {readonly brand: "DynamicActionName"}} DynamicActionName
 */

/**
 * @typedef {(
 *   | [type: "action", name: "back" | "bar" | "close" | "language-failed" | "offline-ready" | "warm-up"]
 *   | [type: "action", name: "copied-data", isCopied: boolean]
 *   | [type: "action", name: "seek", dropIndex: string]
 *   | [type: "action", name: "shared", outcome: ShareOutcome]
 *   | [type: "action", name: "update-checked", isUpdated: boolean]
 *   | [type: "action", name: DynamicActionName, ...args: (string | boolean)[]]
 * )} ActionMessage
 */

/**
 * Python replies to `key` with whether it handled the key, to `state` with the state object, and to `stage` with
 * an error message if `fruit` is invalid. It replies to `start` with a feature's name if `url` needs it first.
 * The protocol.js of a feature with a script declares its `feature-request` messages and `callFeature` commands.
 * @typedef {(
 *   | ActionMessage
 *   | [type: "start", url: string, pageUrl: string, shareBaseUrl: string, view: ViewInfo, hasCrashed: boolean]
 *   | [type: "address", url: string]
 *   | [type: "pointer", fields: PointerFields, boardRect: Rect]
 *   | [type: "key", key: string, code: string, isDown: boolean, isRepeat: boolean, focus: FocusType,
 *       hasShift: boolean, hasControl: boolean]
 *   | [type: "arrow", direction: number, isDown: boolean]
 *   | [type: "gamepad", gamepadIndex: number, axisX: number, pressedButtons: number[], upwardAxisY: number]
 *   | [type: "gamepad-disconnected", gamepadIndex: number]
 *   | [type: "view", view: ViewInfo]
 *   | [type: "device", device: DeviceInfo]
 *   | [type: "blur" | "hidden" | "storage"]
 *   | [type: "focus", timeMs: number]
 *   | [type: "gpu", isAvailable: boolean]
 *   | [type: "file", byteCount: number]
 *   | [type: "file-read", base64: string]
 *   | [type: "feature", name: string, isSuccessful: boolean]
 *   | [type: "feature-request", name: string, ...args: unknown[]]
 *   | [type: "redraw"]
 *   | [type: "redraw", minWidthPixels: number]
 *   | [type: "state"]
 *   | [type: "stage", fruit: object[], isMergingEnabled: boolean]
 * )} Message
 */

// Commands from Python. game/ui/dom.py sends them.

/**
 * Text to localise: a literal string, a number, a list to join, an ISO date, or a catalogue key with the values
 * of its placeholders.
 * @typedef {(
 *   | string
 *   | number
 *   | TextContent[]
 *   | {date: string}
 *   | {key: string, [placeholder: string]: TextContent}
 * )} TextContent
 */

/** @typedef {"music" | "effects"} Channel */

// game/audio/instruments.py documents the fields of these three tuples.
/** @typedef {[instrumentName: string, pitch: number, offsetSeconds: number, gain: number]} Note */
/** @typedef {[ratio: number, gain: number, decaySeconds: number, roughness: number]} SinePartial */
/**
 * @typedef {[
 *   durationSeconds: number,
 *   attackSeconds: number,
 *   partials: SinePartial[],
 *   bend: number,
 *   bendSeconds: number,
 * ]} Instrument
 */

/**
 * The query and fragment of the URL, and the number of history entries for Back to close.
 * @typedef {[relativeUrl: string, depth: number]} HistoryTarget
 */

/**
 * `isUrl` is false if `link` is a code to paste.
 * @typedef {[link: string, message: TextContent, isUrl: boolean, replayLink: string]} ShareFields
 */

/**
 * The page ignores `fruitCount`. It makes Python resend the command when the pile changes.
 * @typedef {[fileName: string, caption: TextContent, subtitle: TextContent, fruitCount: number]} PictureFields
 */

/**
 * The arguments of each command, by name. An empty `id` makes `setFocus` do nothing and `showDialog` close the
 * open dialog. bridge.js handles one further command, `reply`, whose argument `sendMessage` returns.
 * @typedef {{
 *   setText: [id: string, content: TextContent],
 *   setAriaLabel: [id: string, content: TextContent],
 *   announceText: [content: TextContent],
 *   setLanguage: [languageSetting: string],
 *   setColorScheme: [colorScheme: string],
 *   setAttribute: [id: string, name: string, value: string | boolean],
 *   setRootProperty: [name: string, value: string | number],
 *   setStyleProperty: [id: string, name: string, value: string | number],
 *   setFieldValue: [id: string, value: string | number | boolean],
 *   setListItems: [templateId: string, keys: string[]],
 *   showDialog: [id: string],
 *   setFocus: [id: string],
 *   moveFocus: [step: number, isHorizontal: boolean],
 *   activateFocusedControl: [],
 *   scheduleAction: [delayMs: number, name: DynamicActionName, ...args: string[]],
 *   setHistory: [target: HistoryTarget],
 *   setInstruments: [instrumentsByName: Record<string, Instrument>],
 *   setVolumes: [gains: Record<Channel, number>],
 *   setMusicEnabled: [isEnabled: boolean],
 *   setAudioPaused: [isPaused: boolean],
 *   prerenderNotes: [notes: Note[]],
 *   playBar: [durationSeconds: number, notes: Note[]],
 *   playNotes: [channelName: Channel, notes: Note[]],
 *   hideAudioPrompt: [],
 *   vibrateDevice: [patternMs: VibratePattern],
 *   setShareData: [fields: ShareFields],
 *   setSharePicture: [fields: PictureFields | null],
 *   openShareSheet: [],
 *   downloadFile: [fileName: string, json: string],
 *   copyExport: [json: string],
 *   readSelectedFile: [],
 *   openUrl: [url: string],
 *   reloadPage: [],
 *   promptInstall: [],
 *   requestPersistentStorage: [isRequested: true],
 *   setWakeLock: [isEnabled: boolean],
 *   loadFeature: [name: string],
 *   callFeature: [featureName: string, commandName: string, ...args: unknown[]],
 *   checkForUpdate: [],
 * }} CommandArguments
 */

/** @typedef {{[Name in keyof CommandArguments]: (...args: CommandArguments[Name]) => void}} CommandHandlers */

export {};
