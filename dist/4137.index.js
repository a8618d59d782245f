export const id=4137;export const ids=[4137];export const modules={89237:((e,t,n)=>{n.d(t,{j:()=>isHostToWorkerMessage,z:()=>isWorkerToHostMessage});function isWorkerToHostMessage(e){if(typeof e!==`object`||e===null)return false;const t=e.type;return t===`call`||t===`output`||t===`done`||t===`crash`||t===`started`||t===`idle`}function isHostToWorkerMessage(e){return typeof e===`object`&&e!==null&&e.type===`result`}}),93941:((e,t,n)=>{n.d(t,{g:()=>startVm});;function createWasiShim(e){const t=0;const n=8;const r=52;const i=0;const a=1;return{clock_time_get(n,o,s){const c=e();const l=new DataView(c.buffer);if(n===i||n===a){const e=BigInt(Date.now())*1000000n;l.setBigUint64(s,e,true);return t}return r},fd_write(r,i,a,o){const s=e();const c=new DataView(s.buffer);const l=new Uint8Array(s.buffer);let u=0;if(r!==1&&r!==2){return n}for(let e=0;e<a;e++){const t=c.getUint32(i+e*8,true);const n=c.getUint32(i+e*8+4,true);const a=l.slice(t,t+n);const o=new TextDecoder().decode(a);if(r===1){if(typeof process!==`undefined`&&process.stdout){process.stdout.write(o)}else{console.log(o)}}else{if(typeof process!==`undefined`&&process.stderr){process.stderr.write(o)}else{console.error(o)}}u+=n}c.setUint32(o,u,true);return t},fd_close(e){return r},fd_fdstat_get(r,i){const a=e();const o=new DataView(a.buffer);if(r===1||r===2){o.setUint8(i,2);o.setUint16(i+2,0,true);o.setBigUint64(i+8,0n,true);o.setBigUint64(i+16,0n,true);return t}return n},fd_seek(e,t,n,i){return r},random_get(n,r){const i=e();const a=new Uint8Array(i.buffer,n,r);if(typeof crypto!==`undefined`&&crypto.getRandomValues){crypto.getRandomValues(a)}else{for(let e=0;e<r;e++){a[e]=Math.floor(Math.random()*256)}}return t}}};const r=new TextDecoder;function parseVersionString(e,t){const n=new Uint8Array(e.buffer);let i=t;while(n[i]!==0)i++;if(i===t)return{};const a=r.decode(n.slice(t,i));const o={};for(const e of a.split(`
`)){const t=e.indexOf(`=`);if(t>0){o[e.slice(0,t)]=e.slice(t+1)}}return o}function extractExtensionVersions(e,t){const n=`qjs_ext_${e.name.replace(/-/g,`_`)}_versions`;const r=e.instance.exports[n];if(typeof r!==`function`)return undefined;const i=r();if(i===0)return undefined;return parseVersionString(t,i)}function readULEB128(e,t){let n=0;let r=0;while(t.value<e.length){const i=e[t.value++];n|=(i&127)<<r;if((i&128)===0)break;r+=7}return n}function parseDylink(e){const t=WebAssembly.Module.customSections(e,`dylink.0`);if(t.length===0)return null;const n=new Uint8Array(t[0]);const r={value:0};const i={memorySize:0,memoryAlignment:0,tableSize:0,tableAlignment:0,needed:[]};while(r.value<n.length){const e=readULEB128(n,r);const t=readULEB128(n,r);const a=r.value+t;if(e===1){i.memorySize=readULEB128(n,r);i.memoryAlignment=readULEB128(n,r);i.tableSize=readULEB128(n,r);i.tableAlignment=readULEB128(n,r)}else if(e===2){const e=readULEB128(n,r);for(let t=0;t<e;t++){const e=readULEB128(n,r);const t=new TextDecoder().decode(n.slice(r.value,r.value+e));r.value+=e;i.needed.push(t)}}r.value=a}return i}function alignUp(e,t){if(t<=0)return e;const n=(1<<t)-1;return e+n&~n}async function loadExtension(e,t,n,r,i,a){let o;if(e.wasm instanceof WebAssembly.Module){o=e.wasm}else{o=await WebAssembly.compile(e.wasm)}const s=parseDylink(o);if(!s){throw new Error(`Extension "${e.name}" is not a WASM shared library (missing dylink.0 section)`)}const c=t.memory;const l=t.__indirect_function_table;const u=t.__stack_pointer;const d=t.malloc;if(!c)throw new Error(`Main module does not export memory`);if(!l)throw new Error(`Main module does not export __indirect_function_table`);if(!d)throw new Error(`Main module does not export malloc`);let f;let p;if(a){f=a.memoryBase;p=a.tableBase}else{if(s.memorySize>0){f=d(s.memorySize);if(f===0){throw new Error(`Failed to allocate ${s.memorySize} bytes for extension "${e.name}"`)}new Uint8Array(c.buffer,f,s.memorySize).fill(0)}else{f=0}}if(a){p=a.tableBase;if(p+s.tableSize>l.length){l.grow(p+s.tableSize-l.length)}}else{p=l.length;if(s.tableSize>0){l.grow(s.tableSize)}}const m=WebAssembly.Module.imports(o);const h={env:{},"GOT.mem":{},"GOT.func":{}};const g=m.some(e=>e.module===`wasi_snapshot_preview1`);if(g){const t=e.wasi&&i?e.wasi(i):undefined;h[`wasi_snapshot_preview1`]={...n,...t,...r}}const _=new Set(WebAssembly.Module.exports(o).filter(e=>e.kind===`function`).map(e=>e.name));const v=new Set;for(const n of m){if(n.module===`env`){if(n.name===`memory`&&n.kind===`memory`){h.env.memory=c}else if(n.name===`__indirect_function_table`&&n.kind===`table`){h.env.__indirect_function_table=l}else if(n.name===`__memory_base`&&n.kind===`global`){h.env.__memory_base=new WebAssembly.Global({value:`i32`,mutable:false},f)}else if(n.name===`__table_base`&&n.kind===`global`){h.env.__table_base=new WebAssembly.Global({value:`i32`,mutable:false},p)}else if(n.name===`__stack_pointer`&&n.kind===`global`){h.env.__stack_pointer=u}else if(n.kind===`function`){const r=t[n.name];if(r&&typeof r===`function`){h.env[n.name]=r}else{v.add(n.name);h.env[n.name]=()=>{throw new Error(`Extension "${e.name}" called unresolved symbol: env.${n.name}`)}}}else if(n.kind===`global`){const e=t[n.name];if(e instanceof WebAssembly.Global){h.env[n.name]=e}else{h.env[n.name]=new WebAssembly.Global({value:`i32`,mutable:true},0)}}}else if(n.module===`GOT.mem`&&n.kind===`global`){h[`GOT.mem`][n.name]=new WebAssembly.Global({value:`i32`,mutable:true},0)}else if(n.module===`GOT.func`&&n.kind===`global`){const e=t[n.name];if(e&&typeof e===`function`){const t=l.length;l.grow(1);l.set(t,e);h[`GOT.func`][n.name]=new WebAssembly.Global({value:`i32`,mutable:true},t)}else{h[`GOT.func`][n.name]=new WebAssembly.Global({value:`i32`,mutable:true},0)}}}const y=[...v].filter(e=>_.has(e));const b={};for(const t of y){const n={target:null};b[t]=n;h.env[t]=(...r)=>{if(!n.target){throw new Error(`Extension "${e.name}" called unresolved symbol during init: env.${t}`)}return n.target(...r)}}const x=await WebAssembly.instantiate(o,h);const S=x.exports;for(const e of y){const t=S[e];if(typeof t===`function`){b[e].target=t}}if(typeof S.__wasm_apply_data_relocs===`function`){S.__wasm_apply_data_relocs()}if(typeof S.__wasm_call_ctors===`function`){S.__wasm_call_ctors()}const C=e.initFn??`qjs_ext_${e.name.replace(/-/g,`_`)}_init`;const w={name:e.name,module:o,instance:x,dylink:s,memoryBase:f,tableBase:p,initFn:C};w.versions=extractExtensionVersions(w,c);return w}function initExtension(e,t){const n=e.instance.exports[e.initFn];if(typeof n!==`function`){throw new Error(`Extension "${e.name}" does not export init function "${e.initFn}"`)}const r=t.qjs_get_context_ptr();const i=t.qjs_get_runtime_ptr();const a=n(r,i);if(a!==0){throw new Error(`Extension "${e.name}" init function returned error code ${a}`)}}async function restoreExtensions(e,t,n,r,i,a){const o=[];for(const s of t){const t=e.find(e=>e.name===s.name);if(!t){throw new Error(`Extension "${s.name}" required by snapshot but not provided`)}const c=await loadExtension(t,n,r,i,a,{memoryBase:s.memoryBase,tableBase:s.tableBase});c.initFn=s.initFn;o.push(c)}return o};const i=`3.6.2`;;var a=undefined&&undefined.__addDisposableResource||function(e,t,n){if(t!==null&&t!==void 0){if(typeof t!==`object`&&typeof t!==`function`)throw new TypeError(`Object expected.`);var dispose,r;if(n){if(!Symbol.asyncDispose)throw new TypeError(`Symbol.asyncDispose is not defined.`);dispose=t[Symbol.asyncDispose]}if(dispose===void 0){if(!Symbol.dispose)throw new TypeError(`Symbol.dispose is not defined.`);dispose=t[Symbol.dispose];if(n)r=dispose}if(typeof dispose!==`function`)throw new TypeError(`Object not disposable.`);if(r)dispose=function(){try{r.call(this)}catch(e){return Promise.reject(e)}};e.stack.push({value:t,dispose,async:n})}else if(n){e.stack.push({async:true})}return t};var o=undefined&&undefined.__disposeResources||(function(e){return function(t){function fail(n){t.error=t.hasError?new e(n,t.error,`An error was suppressed during disposal.`):n;t.hasError=true}var n,r=0;function next(){while(n=t.stack.pop()){try{if(!n.async&&r===1)return r=0,t.stack.push(n),Promise.resolve().then(next);if(n.dispose){var e=n.dispose.call(n.value);if(n.async)return r|=2,Promise.resolve(e).then(next,function(e){fail(e);return next()})}else r|=1}catch(e){fail(e)}}if(r===1)return t.hasError?Promise.reject(t.error):Promise.resolve();if(t.hasError)throw t.error}return next()}})(typeof SuppressedError===`function`?SuppressedError:function(e,t,n){var r=new Error(n);return r.name=`SuppressedError`,r.error=e,r.suppressed=t,r});const s=512*1024;const c={TYPE_GLOBAL:0,TYPE_MODULE:1<<0,STRICT:1<<3,COMPILE_ONLY:1<<5,BACKTRACE_BARRIER:1<<6,ASYNC:1<<7};const l={STRIP_SOURCE:1<<4,STRIP_DEBUG:1<<5};const u={DATE:1<<0,EVAL:1<<1,REGEXP:1<<2,JSON:1<<3,PROXY:1<<4,MAP_SET:1<<5,TYPED_ARRAYS:1<<6,PROMISE:1<<7,BIG_INT:1<<8,WEAK_REF:1<<9,PERFORMANCE:1<<10,DOM_EXCEPTION:1<<11,ATOB_BTOA:1<<12,ALL:0xffffffff};const d=0x514a5353;const f=2;const p=24;class QuickJS{exports;module;instance;encoder=new TextEncoder;decoder=new TextDecoder;disposed=false;hostCallbacks=new Map;nextInternalId=1;interruptHandler=null;unhandledRejectionHandler=null;moduleNormalizeHandler=null;moduleLoadHandler=null;timezoneOffsetHandler=null;_global=null;_versions=null;_undefined=null;_null=null;_true=null;_false=null;_ownedHandles=new Set;_activeScope=null;loadedExtensions=[];constructor(e){this.module=e;this.instance=null;this.exports=null}setInstance(e){this.instance=e;this.exports=e.exports}get versions(){this.assertNotDisposed();if(!this._versions){const e={"quickjs-wasi":i,quickjs:this.readCString(this.exports.qjs_get_quickjs_version())};for(const t of this.loadedExtensions){if(t.versions){Object.assign(e,t.versions)}}this._versions=e}return this._versions}get global(){if(!this._global){this._global=new JSValueHandle(this,this.exports.qjs_get_global(),true)}return this._global}get undefined(){if(!this._undefined){this._undefined=new JSValueHandle(this,this.exports.qjs_get_undefined(),true)}return this._undefined}get null(){if(!this._null){this._null=new JSValueHandle(this,this.exports.qjs_get_null(),true)}return this._null}get true(){if(!this._true){this._true=new JSValueHandle(this,this.exports.qjs_get_true(),true)}return this._true}get false(){if(!this._false){this._false=new JSValueHandle(this,this.exports.qjs_get_false(),true)}return this._false}static async create(e){const t=QuickJS.normalizeOptions(e);const n=await QuickJS.resolveModule(t.wasm);const r=new QuickJS(n);const{instance:i,wasiBuiltins:a,wasiUserOverrides:o,memoryProxy:s}=await QuickJS.instantiate(n,r,t.wasi);r.setInstance(i);r.exports._initialize();const c=t.intrinsics!==undefined?r.exports.qjs_init2(t.intrinsics):r.exports.qjs_init();if(c!==0){throw new Error(`Failed to initialize QuickJS runtime`)}if(t.extensions){const e=i.exports;for(const n of t.extensions){const t=await loadExtension(n,e,a,o,s);r.loadedExtensions.push(t);initExtension(t,e)}}QuickJS.applyLimits(r,t);return r}static async restore(e,t){const n=QuickJS.normalizeOptions(t);const r=await QuickJS.resolveModule(n.wasm);const i=new QuickJS(r);const{instance:a,wasiBuiltins:o,wasiUserOverrides:s,memoryProxy:c}=await QuickJS.instantiate(r,i,n.wasi);i.setInstance(a);const l=a.exports;const u=i.exports.memory;const d=u.buffer.byteLength/65536;const f=Math.ceil(e.memory.byteLength/65536);if(f>d){u.grow(f-d)}if(e.extensions.length>0){const t=n.extensions??[];i.loadedExtensions=await restoreExtensions(t,e.extensions,l,o,s,c)}const p=new Uint8Array(u.buffer);p.set(e.memory);i.exports.qjs_set_runtime_and_context(e.runtimePtr,e.contextPtr);i.exports.__stack_pointer.value=e.stackPointer;QuickJS.applyLimits(i,n);return i}static serializeSnapshot(e){const t=new TextEncoder;let n=4;const r=[];const i=[];for(const a of e.extensions){const e=t.encode(a.name);const o=t.encode(a.initFn);r.push(e);i.push(o);n+=4+e.length+4+4+4+o.length}const a=p+n+e.memory.byteLength;const o=new ArrayBuffer(a);const s=new DataView(o);const c=new Uint8Array(o);s.setUint32(0,d,false);s.setUint8(4,f);s.setUint32(8,e.memory.byteLength,true);s.setUint32(12,e.stackPointer,true);s.setUint32(16,e.runtimePtr,true);s.setUint32(20,e.contextPtr,true);let l=p;s.setUint32(l,e.extensions.length,true);l+=4;for(let t=0;t<e.extensions.length;t++){const n=e.extensions[t];const a=r[t];const o=i[t];s.setUint32(l,a.length,true);l+=4;c.set(a,l);l+=a.length;s.setUint32(l,n.memoryBase,true);l+=4;s.setUint32(l,n.tableBase,true);l+=4;s.setUint32(l,o.length,true);l+=4;c.set(o,l);l+=o.length}c.set(e.memory,l);return c}static deserializeSnapshot(e){if(e.length<p){throw new Error(`Invalid snapshot: too small`)}const t=new DataView(e.buffer,e.byteOffset,e.byteLength);const n=t.getUint32(0,false);if(n!==d){throw new Error(`Invalid snapshot: bad magic (expected 0x${d.toString(16)}, got 0x${n.toString(16)})`)}const r=t.getUint8(4);if(r!==f&&r!==1){throw new Error(`Unsupported snapshot version: ${r} (expected ${f})`)}const i=t.getUint32(8,true);const a=t.getUint32(12,true);const o=t.getUint32(16,true);const s=t.getUint32(20,true);let c=[];let l=p;if(r>=2){const n=t.getUint32(24,true);let r=28;const i=new TextDecoder;for(let a=0;a<n;a++){const n=t.getUint32(r,true);r+=4;const a=i.decode(e.slice(r,r+n));r+=n;const o=t.getUint32(r,true);r+=4;const s=t.getUint32(r,true);r+=4;const l=t.getUint32(r,true);r+=4;const u=i.decode(e.slice(r,r+l));r+=l;c.push({name:a,memoryBase:o,tableBase:s,initFn:u})}l=r}const u=l+i;if(e.length<u){throw new Error(`Invalid snapshot: expected ${u} bytes, got ${e.length}`)}const m=e.slice(l,l+i);return{memory:m,stackPointer:a,runtimePtr:o,contextPtr:s,extensions:c}}static normalizeOptions(e){if(!e){return{wasm:undefined}}if(e instanceof WebAssembly.Module)return{wasm:e};if(typeof e===`object`&&(`wasm`in e||`wasi`in e||`memoryLimit`in e||`maxStackSize`in e||`interruptHandler`in e||`onUnhandledRejection`in e||`moduleLoader`in e||`intrinsics`in e||`extensions`in e||`timezoneOffset`in e)){const t=e;if(t.maxStackSize!==undefined&&(!Number.isInteger(t.maxStackSize)||t.maxStackSize<0||t.maxStackSize>s)){throw new RangeError(`maxStackSize must be an integer between 0 and ${s}`)}return t}return{wasm:e}}static applyLimits(e,t){if(t.memoryLimit!==undefined){e.exports.qjs_set_memory_limit(t.memoryLimit)}if(t.maxStackSize!==undefined){e.exports.qjs_set_max_stack_size(t.maxStackSize)}if(t.interruptHandler){e.interruptHandler=t.interruptHandler;e.exports.qjs_set_interrupt_handler(1)}if(t.onUnhandledRejection){e.unhandledRejectionHandler=t.onUnhandledRejection;e.exports.qjs_set_promise_rejection_handler(1)}if(t.moduleLoader){e.moduleLoadHandler=t.moduleLoader.load;e.moduleNormalizeHandler=t.moduleLoader.normalize??null;e.exports.qjs_set_module_loader(1)}const n=t.timezoneOffset;if(typeof n===`function`){e.timezoneOffsetHandler=e=>-n(e)*60}else if(typeof n===`number`){const t=-n*60;e.timezoneOffsetHandler=()=>t}else{e.timezoneOffsetHandler=e=>{return-new Date(e*1e3).getTimezoneOffset()*60}}}static async resolveModule(e){if(e instanceof WebAssembly.Module){return e}if(e){return WebAssembly.compile(e)}throw new TypeError("QuickJS: `wasm` option is required. Provide WASM bytes or a compiled "+"`WebAssembly.Module`. The binary is shipped at `quickjs-wasi/quickjs.wasm` "+`and can be loaded via your environment's preferred mechanism (e.g. `+"`fetch()`, `node:fs/promises`, or a bundler import like Vite's `?url`).")}static async instantiate(e,t,n){let r=null;const i=new Proxy({},{get(e,t){return r[t]}});const a=createWasiShim(()=>r);const o=n?n(i):undefined;const s={...a,...o};const hostCall=(e,n,r,i,a)=>{return t.handleHostCall(e,n,r,i,a)};const hostInterrupt=()=>{return t.interruptHandler?t.interruptHandler()?1:0:0};const hostPromiseRejection=(e,n,r)=>{if(!t.unhandledRejectionHandler){t.exports.qjs_free_value(e);t.exports.qjs_free_value(n);return}const i=new JSValueHandle(t,e);const a=new JSValueHandle(t,n);try{t.unhandledRejectionHandler(i,a,r!==0)}finally{i.dispose();a.dispose()}};const throwIntoContext=e=>{const n=t.newError(e instanceof Error?e:String(e));t.exports.qjs_throw(n.ptr);n.dispose()};const assertSyncString=(e,t)=>{if(typeof e===`string`)return e;const n=e!==null&&typeof e===`object`&&typeof e.then===`function`?`a Promise`:`type ${typeof e}`;throw new TypeError(`moduleLoader.${t} must synchronously return a string (got ${n}). `+`Async module loading is not supported. Pre-fetch module sources instead `+`(see the "ES Modules" section of the quickjs-wasi README).`)};const hostModuleNormalize=(e,n)=>{if(!t.moduleNormalizeHandler){const e=t.readCString(n);return t.writeString(e).ptr}const r=t.readCString(e);const i=t.readCString(n);try{const e=assertSyncString(t.moduleNormalizeHandler(r,i),`normalize`);return t.writeString(e).ptr}catch(e){throwIntoContext(e);return 0}};const hostModuleLoad=(e,n)=>{if(!t.moduleLoadHandler)return 0;const r=t.readCString(e);try{const e=assertSyncString(t.moduleLoadHandler(r),`load`);const{ptr:i,len:a}=t.writeString(e);new Uint32Array(t.exports.memory.buffer,n,1)[0]=a;return i}catch(e){throwIntoContext(e);return 0}};const hostGetTimezoneOffset=(e,n)=>{const r=Number(BigInt(e)<<32n|BigInt(n>>>0));return t.timezoneOffsetHandler?t.timezoneOffsetHandler(r):0};const c=await WebAssembly.instantiate(e,{env:{host_call:hostCall,host_interrupt:hostInterrupt,host_promise_rejection:hostPromiseRejection,host_module_normalize:hostModuleNormalize,host_module_load:hostModuleLoad,host_get_timezone_offset:hostGetTimezoneOffset},wasi_snapshot_preview1:s});r=c.exports.memory;return{instance:c,wasiBuiltins:a,wasiUserOverrides:o,memoryProxy:i}}handleHostCall(e,t,n,r,i){const a=this.decoder.decode(new Uint8Array(this.exports.memory.buffer,e,t));const o=this.hostCallbacks.get(a);if(!o){const e=this.newError(`Host callback "${a}" is not registered: it was unregistered, `+`its ephemeral function handle was disposed, or it was never `+`re-registered after a snapshot restore.`);this.exports.qjs_throw(e.ptr);e.dispose();return 0}const s=new JSValueHandle(this,n,false,true);const c=[];if(r>0&&i!==0){const e=new DataView(this.exports.memory.buffer);for(let t=0;t<r;t++){const n=e.getUint32(i+t*4,true);c.push(new JSValueHandle(this,n,false,true))}}try{const e=o.call(s,...c);return this.exports.qjs_dup_value(e.ptr)}catch(e){const t=this.newError(e instanceof Error?e:String(e));this.exports.qjs_throw(t.ptr);t.dispose();return 0}}writeString(e){const t=encodeWtf8(e);const n=this.exports.wasm_malloc(t.length+1);if(n===0)throw new Error(`wasm_malloc failed`);const r=new Uint8Array(this.exports.memory.buffer);r.set(t,n);r[n+t.length]=0;return{ptr:n,len:t.length}}readCString(e){const t=new Uint8Array(this.exports.memory.buffer);let n=e;while(t[n]!==0)n++;return this.decoder.decode(t.slice(e,n))}throwIfException(e){if(this.exports.qjs_is_exception(e.ptr)!==0){const t=this.getException();e.dispose();this._ownedHandles.add(t);throw new JSException(t)}return e}evalCode(e,t=`<eval>`,n=0){this.assertNotDisposed();const r=this.writeString(e);const i=this.writeString(t);const a=this.exports.qjs_eval(r.ptr,r.len,i.ptr,n);this.exports.wasm_free(r.ptr);this.exports.wasm_free(i.ptr);return this.throwIfException(new JSValueHandle(this,a))}compile(e,t=`<compile>`,n=0,r=0){this.assertNotDisposed();const i=this.writeString(e);const a=this.writeString(t);const o=this.exports.wasm_malloc(4);const s=this.exports.qjs_compile(i.ptr,i.len,a.ptr,n,r,o);this.exports.wasm_free(i.ptr);this.exports.wasm_free(a.ptr);if(s===0){this.exports.wasm_free(o);const e=this.getException();throw new Error(`Compilation error: ${e.toString()}`)}const c=new Uint32Array(this.exports.memory.buffer,o,1)[0];this.exports.wasm_free(o);const l=new Uint8Array(this.exports.memory.buffer,s,c).slice();this.exports.wasm_free(s);return l}evalBytecode(e){this.assertNotDisposed();const t=this.exports.wasm_malloc(e.byteLength);new Uint8Array(this.exports.memory.buffer,t,e.byteLength).set(e);const n=this.exports.qjs_eval_bytecode(t,e.byteLength);this.exports.wasm_free(t);return this.throwIfException(new JSValueHandle(this,n))}executePendingJobs(){this.assertNotDisposed();let e=0;while(this.exports.qjs_is_job_pending()){const t=this.exports.qjs_execute_pending_job();if(t<0){const e=this.getException();throw new Error(`Job execution error: ${e.toString()}`)}e++}return e}runGC(){this.assertNotDisposed();this.exports.qjs_run_gc()}get gcThreshold(){this.assertNotDisposed();return this.exports.qjs_get_gc_threshold()}set gcThreshold(e){this.assertNotDisposed();this.exports.qjs_set_gc_threshold(e)}getMemoryUsage(){this.assertNotDisposed();const e=this.exports.wasm_malloc(26*8);this.exports.qjs_compute_memory_usage(e);const t=new BigInt64Array(this.exports.memory.buffer,e,26);const n={mallocSize:Number(t[0]),mallocLimit:Number(t[1]),memoryUsedSize:Number(t[2]),mallocCount:Number(t[3]),memoryUsedCount:Number(t[4]),atomCount:Number(t[5]),atomSize:Number(t[6]),strCount:Number(t[7]),strSize:Number(t[8]),objCount:Number(t[9]),objSize:Number(t[10]),propCount:Number(t[11]),propSize:Number(t[12]),shapeCount:Number(t[13]),shapeSize:Number(t[14]),jsFuncCount:Number(t[15]),jsFuncSize:Number(t[16]),jsFuncCodeSize:Number(t[17]),jsFuncPc2lineCount:Number(t[18]),jsFuncPc2lineSize:Number(t[19]),cFuncCount:Number(t[20]),arrayCount:Number(t[21]),fastArrayCount:Number(t[22]),fastArrayElements:Number(t[23]),binaryObjectCount:Number(t[24]),binaryObjectSize:Number(t[25])};this.exports.wasm_free(e);return n}getGlobal(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_global())}newString(e){this.assertNotDisposed();const{ptr:t,len:n}=this.writeString(e);const r=this.exports.qjs_new_string(t,n);this.exports.wasm_free(t);return new JSValueHandle(this,r)}newNumber(e){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_new_number(e))}newBigInt(e){this.assertNotDisposed();const t=Number(e&4294967295n);const n=Number(e>>32n&4294967295n);return new JSValueHandle(this,this.exports.qjs_new_big_int64(t,n))}newObject(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_new_object())}newArray(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_new_array())}newSymbolFor(e){this.assertNotDisposed();const{ptr:t,len:n}=this.writeString(e);const r=new JSValueHandle(this,this.exports.qjs_new_symbol(t,n,1));this.exports.wasm_free(t);return r}newArrayBuffer(e){this.assertNotDisposed();const t=e instanceof ArrayBuffer?new Uint8Array(e):e;const n=this.exports.wasm_malloc(t.length);if(n===0)throw new Error(`wasm_malloc failed`);new Uint8Array(this.exports.memory.buffer).set(t,n);const r=new JSValueHandle(this,this.exports.qjs_new_array_buffer(n,t.length));this.exports.wasm_free(n);return r}newUint8Array(e){this.assertNotDisposed();const t=this.exports.wasm_malloc(e.length);if(t===0)throw new Error(`wasm_malloc failed`);new Uint8Array(this.exports.memory.buffer).set(e,t);const n=new JSValueHandle(this,this.exports.qjs_new_uint8_array(t,e.length));this.exports.wasm_free(t);return n}getUndefined(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_undefined())}getNull(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_null())}getTrue(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_true())}getFalse(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_false())}newFunction(e,t){this.assertNotDisposed();if(this.hostCallbacks.has(e)){throw new Error(`Host callback with name "${e}" is already registered`)}this.hostCallbacks.set(e,t);const{ptr:n,len:r}=this.writeString(e);const i=this.exports.qjs_new_host_function(n,r,0);this.exports.wasm_free(n);return new JSValueHandle(this,i)}withScope(e){this.assertNotDisposed();const t=this._activeScope;const n=new Set;this._activeScope=n;const r={escape:e=>{n.delete(e);t?.add(e);return e}};try{return e(r)}finally{this._activeScope=t;for(const e of n)e.dispose()}}exportHandle(e){this.assertNotDisposed();if(e.vm!==this){throw new Error(`exportHandle: handle belongs to a different VM`)}if(e.disposed){throw new Error(`exportHandle: handle is disposed`)}if(e._isBorrowed){throw new Error(`exportHandle: cannot export a borrowed handle (host-callback `+`this/argument); its box is freed when the callback returns. `+`dup() it and export the duplicate.`)}return e.ptr}importHandle(e){this.assertNotDisposed();if(!Number.isInteger(e)||e<=0||e>=this.exports.memory.buffer.byteLength){throw new Error(`importHandle: invalid token ${e}`)}return new JSValueHandle(this,this.exports.qjs_dup_value(e))}newEphemeralFunction(e){this.assertNotDisposed();const t=`__ephemeral:${this.nextInternalId++}`;this.hostCallbacks.set(t,e);const{ptr:n,len:r}=this.writeString(t);const i=this.exports.qjs_new_host_function(n,r,0);this.exports.wasm_free(n);const a=new JSValueHandle(this,i);a._onDispose=()=>{this.hostCallbacks.delete(t)};return a}unregisterHostCallback(e){return this.hostCallbacks.delete(e)}newInternalFunction(e,t){this.hostCallbacks.set(e,t);const{ptr:n,len:r}=this.writeString(e);const i=this.exports.qjs_new_host_function(n,r,0);this.exports.wasm_free(n);return new JSValueHandle(this,i)}newPromise(){this.assertNotDisposed();const e=this.exports.wasm_malloc(4);const t=this.exports.wasm_malloc(4);const n=this.exports.qjs_new_promise(e,t);const r=new DataView(this.exports.memory.buffer);const i=r.getUint32(e,true);const a=r.getUint32(t,true);this.exports.wasm_free(e);this.exports.wasm_free(t);const o=new JSValueHandle(this,n);const s=new JSValueHandle(this,i);const c=new JSValueHandle(this,a);const l=this;l._ownedHandles.add(s);l._ownedHandles.add(c);let u=null;return{handle:o,get settled(){if(!u){let e;u=new Promise(t=>{e=t});const t=`__settle:${l.nextInternalId++}`;const n=l.newInternalFunction(t,()=>{e();l.hostCallbacks.delete(t);return l.undefined});l.promiseThenRaw(o,n,n).dispose();n.dispose()}return u},resolve(e){l.callFunctionRaw(s,l.undefined,e).dispose();l._ownedHandles.delete(s);s.dispose()},reject(e){l.callFunctionRaw(c,l.undefined,e).dispose();l._ownedHandles.delete(c);c.dispose()}}}resolvePromise(e){this.assertNotDisposed();if(!this.exports.qjs_is_promise(e.ptr)){return Promise.resolve({value:e.dup()})}const t=this.exports.qjs_promise_state(e.ptr);if(t===1){return Promise.resolve({value:new JSValueHandle(this,this.exports.qjs_promise_result(e.ptr))})}else if(t===2){return Promise.resolve({error:new JSValueHandle(this,this.exports.qjs_promise_result(e.ptr))})}return new Promise(t=>{const n=this.nextInternalId++;const r=`__onFulfilled:${n}`;const i=`__onRejected:${n}`;const a=this.newInternalFunction(r,(...e)=>{const n=e[0]?.dup()??this.undefined;this.hostCallbacks.delete(r);this.hostCallbacks.delete(i);t({value:n});return this.undefined});const o=this.newInternalFunction(i,(...e)=>{const n=e[0]?.dup()??this.undefined;this.hostCallbacks.delete(r);this.hostCallbacks.delete(i);t({error:n});return this.undefined});this.promiseThenRaw(e,a,o).dispose();a.dispose();o.dispose()})}promiseThenRaw(e,t,n){return new JSValueHandle(this,this.exports.qjs_promise_then(e.ptr,t.ptr,n.ptr))}markPromiseHandled(e){this.assertNotDisposed();this.exports.qjs_promise_mark_as_handled(e.ptr)}callFunction(e,t,...n){return this.throwIfException(this.callFunctionRaw(e,t,...n))}construct(e,...t){this.assertNotDisposed();const n=t.length;let r=0;if(n>0){r=this.exports.wasm_malloc(n*4);const e=new DataView(this.exports.memory.buffer);for(let i=0;i<n;i++){e.setUint32(r+i*4,t[i].ptr,true)}}const i=this.exports.qjs_call_constructor(e.ptr,n,r);if(r)this.exports.wasm_free(r);return this.throwIfException(new JSValueHandle(this,i))}callFunctionRaw(e,t,...n){this.assertNotDisposed();const r=n.length;let i=0;if(r>0){i=this.exports.wasm_malloc(r*4);const e=new DataView(this.exports.memory.buffer);for(let t=0;t<r;t++){e.setUint32(i+t*4,n[t].ptr,true)}}const a=this.exports.qjs_call(e.ptr,t.ptr,r,i);if(i)this.exports.wasm_free(i);return new JSValueHandle(this,a)}setProp(e,t,n){this.assertNotDisposed();if(typeof t===`string`){const{ptr:r}=this.writeString(t);this.exports.qjs_set_prop_string(e.ptr,r,n.ptr);this.exports.wasm_free(r)}else{this.exports.qjs_set_prop_value(e.ptr,t.ptr,n.ptr)}}defineProp(e,t,n,r){this.assertNotDisposed();let i=0;if(r?.configurable)i|=1;if(r?.writable)i|=2;if(r?.enumerable)i|=4;if(typeof t===`string`){const{ptr:r}=this.writeString(t);this.exports.qjs_define_prop_string(e.ptr,r,n.ptr,i);this.exports.wasm_free(r)}else{this.exports.qjs_define_prop_value(e.ptr,t.ptr,n.ptr,i)}}getProp(e,t){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_prop_value(e.ptr,t.ptr))}getException(){this.assertNotDisposed();return new JSValueHandle(this,this.exports.qjs_get_exception())}newError(e){this.assertNotDisposed();const t=this.exports.qjs_new_error();const n=new JSValueHandle(this,t);if(typeof e===`string`){const t=this.newString(e);n.setProp(`message`,t);t.dispose()}else{const t=this.newString(e.message);n.setProp(`message`,t);t.dispose();if(e.name){const t=this.newString(e.name);n.setProp(`name`,t);t.dispose()}if(e.stack){const t=this.newString(e.stack);n.setProp(`stack`,t);t.dispose()}}return n}typeof(e){this.assertNotDisposed();const t=this.exports;if(t.qjs_is_undefined(e.ptr))return`undefined`;if(t.qjs_is_null(e.ptr))return`object`;if(t.qjs_is_bool(e.ptr))return`boolean`;if(t.qjs_is_number(e.ptr))return`number`;if(t.qjs_is_big_int(e.ptr))return`bigint`;if(t.qjs_is_string(e.ptr))return`string`;if(t.qjs_is_symbol(e.ptr))return`symbol`;if(t.qjs_is_function(e.ptr))return`function`;if(t.qjs_is_object(e.ptr))return`object`;return`unknown`}dump(e){this.assertNotDisposed();return this._dump(e,new Map)}_dump(e,t){const n=this.exports;if(n.qjs_is_undefined(e.ptr))return undefined;if(n.qjs_is_null(e.ptr))return null;if(n.qjs_is_bool(e.ptr))return n.qjs_get_bool(e.ptr)!==0;if(n.qjs_is_number(e.ptr))return n.qjs_get_float64(e.ptr);if(n.qjs_is_string(e.ptr))return e.toString();if(n.qjs_is_big_int(e.ptr))return e.toBigInt();if(n.qjs_is_symbol(e.ptr)){const t=n.wasm_malloc(4);const r=n.qjs_get_symbol_description(e.ptr,t);const i=new DataView(n.memory.buffer);const a=i.getUint32(t,true);n.wasm_free(t);if(r===1){const e=new JSValueHandle(this,a);const t=e.toString();e.dispose();return Symbol.for(t)}else if(r===2){const e=new JSValueHandle(this,a);e.dispose();return undefined}return undefined}if(n.qjs_is_array_buffer(e.ptr))return e.toArrayBuffer();if(n.qjs_is_exception(e.ptr)){const e=this.getException();const t=e.toString();e.dispose();return new Error(t)}if(n.qjs_is_function(e.ptr))return undefined;if(n.qjs_is_object(e.ptr)){const r=n.qjs_get_value_ptr(e.ptr);if(r){const e=t.get(r);if(e!==undefined)return e}}if(n.qjs_is_object(e.ptr)){const t=n.wasm_malloc(4);const r=n.wasm_malloc(4);const i=n.wasm_malloc(4);const a=n.qjs_get_typed_array_buffer(e.ptr,t,r,i);const o=new JSValueHandle(this,a);if(n.qjs_is_exception(o.ptr)===0){const e=new DataView(n.memory.buffer);const a=e.getUint32(t,true);const s=e.getUint32(r,true);const c=e.getUint32(i,true);n.wasm_free(t);n.wasm_free(r);n.wasm_free(i);const l=n.wasm_malloc(4);const u=n.qjs_get_array_buffer(o.ptr,l);n.wasm_free(l);o.dispose();if(u!==0){const e=new Uint8Array(n.memory.buffer,u+a,s).slice();switch(c){case 1:return e;case 2:return new Uint16Array(e.buffer);case 4:return new Uint32Array(e.buffer);case 8:return new Float64Array(e.buffer);default:return e}}}else{o.dispose();n.wasm_free(t);n.wasm_free(r);n.wasm_free(i)}}if(n.qjs_is_array(e.ptr)){const r=e.getProp(`length`);const i=n.qjs_get_float64(r.ptr);r.dispose();const a=[];const o=n.qjs_get_value_ptr(e.ptr);if(o)t.set(o,a);for(let r=0;r<i;r++){const i=n.qjs_get_prop_uint32(e.ptr,r);const o=new JSValueHandle(this,i);a.push(this._dump(o,t));o.dispose()}return a}if(n.qjs_is_error(e.ptr)){const t=e.getProp(`name`);const n=e.getProp(`message`);const r=e.getProp(`stack`);const i=t.isUndefined?`Error`:t.toString();const a=n.isUndefined?``:n.toString();const o=r.isUndefined?undefined:r.toString();t.dispose();n.dispose();r.dispose();const s=new Error(a);s.name=i;if(o!==undefined){s.stack=o}return s}if(n.qjs_is_object(e.ptr)){const r=n.qjs_get_own_property_names(e.ptr);const i=new JSValueHandle(this,r);if(n.qjs_is_exception(i.ptr)!==0){i.dispose();return{}}const a=i.getProp(`length`);const o=n.qjs_get_float64(a.ptr);a.dispose();const s={};const c=n.qjs_get_value_ptr(e.ptr);if(c)t.set(c,s);for(let r=0;r<o;r++){const a=n.qjs_get_prop_uint32(i.ptr,r);const o=new JSValueHandle(this,a);const c=o.toString();o.dispose();const l=e.getProp(c);s[c]=this._dump(l,t);l.dispose()}i.dispose();return s}return undefined}hostToHandle(e){this.assertNotDisposed();if(e===undefined)return this.undefined;if(e===null)return this.null;if(e===true)return this.true;if(e===false)return this.false;if(typeof e===`number`)return this.newNumber(e);if(typeof e===`string`)return this.newString(e);if(typeof e===`bigint`)return this.newBigInt(e);if(typeof e===`symbol`){const t=Symbol.keyFor(e);if(t!==undefined){return this.newSymbolFor(t)}throw new Error(`Cannot convert local symbol to QuickJS handle. Use Symbol.for() for cross-boundary symbols.`)}if(e instanceof Promise){const t=this.newPromise();e.then(e=>{t.resolve(this.hostToHandle(e));this.executePendingJobs()},e=>{t.reject(this.hostToHandle(e));this.executePendingJobs()});return t.handle}if(e instanceof Error){return this.newError(e)}if(e instanceof ArrayBuffer){return this.newArrayBuffer(e)}if(e instanceof Uint8Array){return this.newUint8Array(e)}if(ArrayBuffer.isView(e)){return this.newArrayBuffer(new Uint8Array(e.buffer,e.byteOffset,e.byteLength))}if(Array.isArray(e)){const t=this.newArray();for(let n=0;n<e.length;n++){const r=this.hostToHandle(e[n]);this.exports.qjs_set_prop_uint32(t.ptr,n,r.ptr);r.dispose()}return t}if(typeof e===`object`&&e!==null){const t=this.newObject();for(const[n,r]of Object.entries(e)){const e=this.hostToHandle(r);t.setProp(n,e);e.dispose()}return t}return this.undefined}snapshot(){this.assertNotDisposed();return{memory:new Uint8Array(this.exports.memory.buffer).slice(),stackPointer:this.exports.__stack_pointer.value,runtimePtr:this.exports.qjs_get_runtime_ptr(),contextPtr:this.exports.qjs_get_context_ptr(),extensions:this.loadedExtensions.map(e=>({name:e.name,memoryBase:e.memoryBase,tableBase:e.tableBase,initFn:e.initFn}))}}registerHostCallback(e,t){this.hostCallbacks.set(e,t)}dispose(){if(!this.disposed){this.disposed=true;this._global=null;this._undefined=null;this._null=null;this._true=null;this._false=null;this._ownedHandles.clear();this.hostCallbacks.clear();this._activeScope=null;this.exports=null;this.instance=null;this.module=null}}[Symbol.dispose](){this.dispose()}assertNotDisposed(){if(this.disposed){throw new Error(`QuickJS instance has been disposed`)}}_getExports(){return this.exports}_getMemory(){return this.exports.memory}_writeString(e){return this.writeString(e)}_readCString(e){return this.readCString(e)}}function stringKeyNeedsValuePath(e){return e.includes(`\0`)||g.test(e)}const m=new TextDecoder;const h=new TextEncoder;const g=/(?:[\uD800-\uDBFF](?![\uDC00-\uDFFF]))|(?:(?<![\uD800-\uDBFF])[\uDC00-\uDFFF])/;function encodeWtf8(e){if(!g.test(e))return h.encode(e);const t=[];for(let n=0;n<e.length;n++){const r=e.charCodeAt(n);if(r<128){t.push(r)}else if(r<2048){t.push(192|r>>6,128|r&63)}else if(r>=55296&&r<=56319&&n+1<e.length){const i=e.charCodeAt(n+1);if(i>=56320&&i<=57343){const e=65536+(r-55296<<10)+(i-56320);t.push(240|e>>18,128|e>>12&63,128|e>>6&63,128|e&63);n++;continue}t.push(224|r>>12,128|r>>6&63,128|r&63)}else{t.push(224|r>>12,128|r>>6&63,128|r&63)}}return new Uint8Array(t)}function decodeWtf8(e){let t=false;for(let n=0;n<e.length-1;n++){if(e[n]===237&&e[n+1]>=160&&e[n+1]<=191){t=true;break}}if(!t)return m.decode(e);let n=``;let r=0;while(r<e.length){const t=e[r];if(t<128){n+=String.fromCharCode(t);r+=1}else if(t<224){n+=String.fromCharCode((t&31)<<6|e[r+1]&63);r+=2}else if(t<240){n+=String.fromCharCode((t&15)<<12|(e[r+1]&63)<<6|e[r+2]&63);r+=3}else{const i=(t&7)<<18|(e[r+1]&63)<<12|(e[r+2]&63)<<6|e[r+3]&63;n+=String.fromCodePoint(i);r+=4}}return n}class JSException extends Error{handle;#e;#t;#n;constructor(e){const t={stack:[],error:void 0,hasError:false};try{super();this.handle=e;delete this.stack;const n=a(t,e.getProp(`message`),false);this.#e=e.getProp(`name`).consume(e=>e.isUndefined?`Error`:e.toString());this.#t=n.isUndefined?e.toString():n.toString();this.#n=e.getProp(`stack`).consume(e=>e.isUndefined?undefined:e.toString())}catch(e){t.error=e;t.hasError=true}finally{o(t)}}get name(){return this.#e}set name(e){this.#e=e}get message(){return this.#t}set message(e){this.#t=e}get stack(){return this.#n}set stack(e){this.#n=e}dispose(){this.handle.dispose()}[Symbol.dispose](){this.handle.dispose()}}class JSValueHandle{vm;ptr;disposed_=false;singleton;borrowed;_onDispose;constructor(e,t,n=false,r=false){this.vm=e;this.ptr=t;this.singleton=n;this.borrowed=r;if(!n&&!r)e._activeScope?.add(this)}get _isBorrowed(){return this.borrowed}get disposed(){return this.disposed_}get isUndefined(){return this.vm._getExports().qjs_is_undefined(this.ptr)!==0}get isNull(){return this.vm._getExports().qjs_is_null(this.ptr)!==0}get isBool(){return this.vm._getExports().qjs_is_bool(this.ptr)!==0}get isNumber(){return this.vm._getExports().qjs_is_number(this.ptr)!==0}get isString(){return this.vm._getExports().qjs_is_string(this.ptr)!==0}get isSymbol(){return this.vm._getExports().qjs_is_symbol(this.ptr)!==0}get isBigInt(){return this.vm._getExports().qjs_is_big_int(this.ptr)!==0}get isObject(){return this.vm._getExports().qjs_is_object(this.ptr)!==0}get isArray(){return this.vm._getExports().qjs_is_array(this.ptr)!==0}get isFunction(){return this.vm._getExports().qjs_is_function(this.ptr)!==0}get isError(){return this.vm._getExports().qjs_is_error(this.ptr)!==0}get isPromise(){return this.vm._getExports().qjs_is_promise(this.ptr)!==0}get isArrayBuffer(){return this.vm._getExports().qjs_is_array_buffer(this.ptr)!==0}get isProxy(){return this.vm._getExports().qjs_is_proxy(this.ptr)!==0}get isMap(){return this.vm._getExports().qjs_is_map(this.ptr)!==0}get isSet(){return this.vm._getExports().qjs_is_set(this.ptr)!==0}get isDate(){return this.vm._getExports().qjs_is_date(this.ptr)!==0}get isRegExp(){return this.vm._getExports().qjs_is_regexp(this.ptr)!==0}get isWeakRef(){return this.vm._getExports().qjs_is_weak_ref(this.ptr)!==0}get isWeakMap(){return this.vm._getExports().qjs_is_weak_map(this.ptr)!==0}get isWeakSet(){return this.vm._getExports().qjs_is_weak_set(this.ptr)!==0}get isDataView(){return this.vm._getExports().qjs_is_data_view(this.ptr)!==0}get identity(){return this.vm._getExports().qjs_get_value_ptr(this.ptr)}toBoolean(){return this.vm._getExports().qjs_get_bool(this.ptr)!==0}get classId(){return this.vm._getExports().qjs_get_class_id(this.ptr)}get className(){const e=new JSValueHandle(this.vm,this.vm._getExports().qjs_get_class_name(this.ptr));if(this.vm._getExports().qjs_is_exception(e.ptr)!==0){e.dispose();throw new JSException(this.vm.getException())}try{return e.isUndefined?undefined:e.toString()}finally{e.dispose()}}get promiseState(){return this.vm._getExports().qjs_promise_state(this.ptr)}get typeof(){return this.vm.typeof(this)}get length(){const e=this.getProp(`length`);const t=e.toNumber();e.dispose();return t}get constructorName(){const e=this.getProp(`constructor`);if(e.isUndefined||e.isNull){e.dispose();return undefined}const t=e.getProp(`name`);e.dispose();if(t.isUndefined||t.isNull){t.dispose();return undefined}const n=t.toString();t.dispose();return n}keys(){const e=this.vm._getExports();const t=e.qjs_get_own_property_names(this.ptr);const n=new JSValueHandle(this.vm,t);if(e.qjs_is_exception(n.ptr)!==0){n.dispose();return[]}const r=n.getProp(`length`);const i=e.qjs_get_float64(r.ptr);r.dispose();const a=[];for(let t=0;t<i;t++){const r=e.qjs_get_prop_uint32(n.ptr,t);const i=new JSValueHandle(this.vm,r);a.push(i.toString());i.dispose()}n.dispose();return a}getOwnPropertyNames(){const e=this.vm._getExports();const t=e.qjs_get_own_property_names_all(this.ptr);const n=new JSValueHandle(this.vm,t);if(e.qjs_is_exception(n.ptr)!==0){n.dispose();return[]}const r=n.getProp(`length`);const i=e.qjs_get_float64(r.ptr);r.dispose();const a=[];for(let t=0;t<i;t++){const r=e.qjs_get_prop_uint32(n.ptr,t);const i=new JSValueHandle(this.vm,r);a.push(i.toString());i.dispose()}n.dispose();return a}getOwnPropertyKeys(){const e=this.vm._getExports();const t=e.qjs_get_own_property_keys(this.ptr);const n=new JSValueHandle(this.vm,t);if(e.qjs_is_exception(n.ptr)!==0){n.dispose();return[]}const r=n.getProp(`length`);const i=e.qjs_get_float64(r.ptr);r.dispose();const a=[];for(let t=0;t<i;t++){const r=e.qjs_get_prop_uint32(n.ptr,t);const i=new JSValueHandle(this.vm,r);if(i.isSymbol){a.push(i)}else{a.push(i.toString());i.dispose()}}n.dispose();return a}getOwnPropertyDescriptor(e){const t={stack:[],error:void 0,hasError:false};try{const n=this.vm._getExports();let r;let i;if(typeof e===`string`){r=this.vm.newString(e);i=r.ptr}else{i=e.ptr}const o=n.qjs_get_own_property_descriptor(this.ptr,i);r?.dispose();if(o===0)return undefined;const s=a(t,new JSValueHandle(this.vm,o),false);if(n.qjs_is_exception(s.ptr)!==0){throw new JSException(this.vm.getException())}const c=s.getProp(`enumerable`).consume(e=>n.qjs_get_bool(e.ptr)!==0);const l=s.getProp(`configurable`).consume(e=>n.qjs_get_bool(e.ptr)!==0);if(s.hasOwnProperty(`value`)){return{value:s.getProp(`value`),writable:s.getProp(`writable`).consume(e=>n.qjs_get_bool(e.ptr)!==0),enumerable:c,configurable:l}}return{get:s.getProp(`get`),set:s.getProp(`set`),enumerable:c,configurable:l}}catch(e){t.error=e;t.hasError=true}finally{o(t)}}hasOwnProperty(e){if(stringKeyNeedsValuePath(e)){const t={stack:[],error:void 0,hasError:false};try{const n=a(t,this.vm.newString(e),false);return this.vm._getExports().qjs_has_own_property_value(this.ptr,n.ptr)===1}catch(e){t.error=e;t.hasError=true}finally{o(t)}}const{ptr:t}=this.vm._writeString(e);const n=this.vm._getExports().qjs_has_own_property(this.ptr,t);this.vm._getExports().wasm_free(t);return n===1}propertyIsEnumerable(e){if(stringKeyNeedsValuePath(e)){const t={stack:[],error:void 0,hasError:false};try{const n=a(t,this.vm.newString(e),false);return this.vm._getExports().qjs_property_is_enumerable_value(this.ptr,n.ptr)===1}catch(e){t.error=e;t.hasError=true}finally{o(t)}}const{ptr:t}=this.vm._writeString(e);const n=this.vm._getExports().qjs_property_is_enumerable(this.ptr,t);this.vm._getExports().wasm_free(t);return n===1}getPrototypeOf(){const e=this.vm._getExports().qjs_get_prototype_of(this.ptr);return new JSValueHandle(this.vm,e)}getProxyTarget(){const e=this.vm._getExports().qjs_get_proxy_target(this.ptr);const t=new JSValueHandle(this.vm,e);if(this.vm._getExports().qjs_is_exception(t.ptr)!==0){t.dispose();throw new JSException(this.vm.getException())}return t}getProxyHandler(){const e=this.vm._getExports().qjs_get_proxy_handler(this.ptr);const t=new JSValueHandle(this.vm,e);if(this.vm._getExports().qjs_is_exception(t.ptr)!==0){t.dispose();throw new JSException(this.vm.getException())}return t}getProp(e){if(stringKeyNeedsValuePath(e)){const t={stack:[],error:void 0,hasError:false};try{const n=a(t,this.vm.newString(e),false);return this.vm.getProp(this,n)}catch(e){t.error=e;t.hasError=true}finally{o(t)}}const{ptr:t}=this.vm._writeString(e);const n=this.vm._getExports().qjs_get_prop_string(this.ptr,t);this.vm._getExports().wasm_free(t);return new JSValueHandle(this.vm,n)}setProp(e,t){if(stringKeyNeedsValuePath(e)){const n={stack:[],error:void 0,hasError:false};try{const r=a(n,this.vm.newString(e),false);this.vm.setProp(this,r,t);return}catch(e){n.error=e;n.hasError=true}finally{o(n)}}const{ptr:n}=this.vm._writeString(e);this.vm._getExports().qjs_set_prop_string(this.ptr,n,t.ptr);this.vm._getExports().wasm_free(n)}defineProp(e,t,n){let r=0;if(n?.configurable)r|=1;if(n?.writable)r|=2;if(n?.enumerable)r|=4;if(typeof e===`string`){if(stringKeyNeedsValuePath(e)){const n={stack:[],error:void 0,hasError:false};try{const i=a(n,this.vm.newString(e),false);this.vm._getExports().qjs_define_prop_value(this.ptr,i.ptr,t.ptr,r);return}catch(e){n.error=e;n.hasError=true}finally{o(n)}}const{ptr:n}=this.vm._writeString(e);this.vm._getExports().qjs_define_prop_string(this.ptr,n,t.ptr,r);this.vm._getExports().wasm_free(n)}else{this.vm._getExports().qjs_define_prop_value(this.ptr,e.ptr,t.ptr,r)}}toNumber(){return this.vm._getExports().qjs_get_float64(this.ptr)}toBigInt(){const e=this.vm._getExports();const t=e.wasm_malloc(4);const n=e.wasm_malloc(4);const r=e.qjs_get_big_int64(this.ptr,t,n);if(r!==0){e.wasm_free(t);e.wasm_free(n);throw new Error(`Failed to convert value to BigInt`)}const i=new DataView(e.memory.buffer);const a=i.getUint32(t,true);const o=i.getInt32(n,true);e.wasm_free(t);e.wasm_free(n);return BigInt(o)<<32n|BigInt(a)}toArrayBuffer(){const e=this.vm._getExports();const t=e.wasm_malloc(4);if(e.qjs_is_array_buffer(this.ptr)){const n=e.qjs_get_array_buffer(this.ptr,t);if(n===0){e.wasm_free(t);throw new Error(`Failed to get ArrayBuffer data`)}const r=new DataView(e.memory.buffer);const i=r.getUint32(t,true);e.wasm_free(t);return new Uint8Array(e.memory.buffer,n,i).slice().buffer}e.wasm_free(t);const n=e.wasm_malloc(4);const r=e.wasm_malloc(4);const i=e.wasm_malloc(4);const a=e.qjs_get_typed_array_buffer(this.ptr,n,r,i);const o=new JSValueHandle(this.vm,a);if(this.vm._getExports().qjs_is_exception(o.ptr)!==0){o.dispose();e.wasm_free(n);e.wasm_free(r);e.wasm_free(i);throw new Error(`Value is not an ArrayBuffer or typed array`)}const s=new DataView(e.memory.buffer);const c=s.getUint32(n,true);const l=s.getUint32(r,true);e.wasm_free(n);e.wasm_free(r);e.wasm_free(i);const u=e.wasm_malloc(4);const d=e.qjs_get_array_buffer(o.ptr,u);e.wasm_free(u);o.dispose();if(d===0){throw new Error(`Failed to get ArrayBuffer data from typed array`)}return new Uint8Array(e.memory.buffer,d+c,l).slice().buffer}toUint8Array(){return new Uint8Array(this.toArrayBuffer())}toString(){const e=this.vm._getExports();const t=e.wasm_malloc(4);if(t===0)throw new Error(`wasm_malloc failed`);try{const n=e.qjs_get_string_len(this.ptr,t);if(n===0)return`<null>`;const r=new DataView(e.memory.buffer).getUint32(t,true);const i=new Uint8Array(e.memory.buffer,n,r);const a=decodeWtf8(i);e.qjs_free_cstring(n);return a}finally{e.wasm_free(t)}}consume(e){try{return e(this)}finally{this.dispose()}}dup(){return new JSValueHandle(this.vm,this.vm._getExports().qjs_dup_value(this.ptr))}dispose(){if(this.singleton||this.borrowed)return;if(!this.disposed_){this.disposed_=true;this._onDispose?.();this._onDispose=undefined;const e=this.vm._getExports();if(e){e.qjs_free_value(this.ptr)}}}[Symbol.dispose](){this.dispose()}};const _=256*1024;const v=1024*1024;const y=16*1024*1024;const b=1e5;const x=`image expects a non-empty image URL string, an object with image_url, or an image block { type: "image", data, mimeType }`;const S=`(function (bridge, toolsJson, globalsJson, storeJson, pendingJson) {
	"use strict";

	// Freeze every object reachable from the built-in globals, plus the intrinsics that are only
	// reachable from instances (iterator and generator prototypes, %TypedArray%).
	//
	// Freezing alone breaks ordinary code through the "override mistake": a data property that is
	// read-only on a prototype cannot be assigned on an instance either, so
	// this.name = "MyError" in an Error subclass would throw. Commonly overridden properties
	// become accessors whose setter defines an own property on the instance instead.
	(function lockdown() {
		const OVERRIDABLE = new Set(["constructor", "name", "message", "toString", "toLocaleString", "valueOf", "toJSON"]);
		const seen = new Set([globalThis]);
		const queue = [];
		const add = (value) => {
			if ((typeof value === "object" && value !== null) || typeof value === "function") {
				if (!seen.has(value)) {
					seen.add(value);
					queue.push(value);
				}
			}
		};

		// Accessors from an object literal have no own prototype object, unlike function expressions,
		// whose prototype.constructor would be converted again without end.
		function allowOverride(object, key, value, enumerable) {
			const { get, set } = Object.getOwnPropertyDescriptor(
				{
					get accessor() {
						return value;
					},
					set accessor(next) {
						if (this === object) {
							throw new TypeError("Cannot assign to read only property '" + String(key) + "' of a built-in");
						}
						if ((typeof this !== "object" || this === null) && typeof this !== "function") return;
						Object.defineProperty(this, key, { value: next, writable: true, enumerable: true, configurable: true });
					},
				},
				"accessor",
			);
			Object.defineProperty(object, key, { get, set, enumerable, configurable: false });
			add(get);
			add(set);
		}

		for (const key of Reflect.ownKeys(globalThis)) {
			const descriptor = Object.getOwnPropertyDescriptor(globalThis, key);
			add(descriptor.value);
			add(descriptor.get);
			add(descriptor.set);
			if ("value" in descriptor && descriptor.configurable) {
				Object.defineProperty(globalThis, key, { writable: false, configurable: false });
			}
		}
		add(Object.getPrototypeOf(function* () {}));
		add(Object.getPrototypeOf(async function () {}));
		add(Object.getPrototypeOf(async function* () {}));
		add(Object.getPrototypeOf(Int8Array));
		add(Object.getPrototypeOf([][Symbol.iterator]()));
		add(Object.getPrototypeOf(new Map()[Symbol.iterator]()));
		add(Object.getPrototypeOf(new Set()[Symbol.iterator]()));
		add(Object.getPrototypeOf(""[Symbol.iterator]()));
		add(Object.getPrototypeOf(/a/[Symbol.matchAll]("")));
		if (typeof Iterator === "function") {
			if (typeof Iterator.prototype.map === "function") add(Object.getPrototypeOf([].values().map((x) => x)));
			if (typeof Iterator.from === "function") add(Object.getPrototypeOf(Iterator.from({ next() {} })));
		}

		while (queue.length > 0) {
			const object = queue.pop();
			add(Object.getPrototypeOf(object));
			const descriptors = Object.getOwnPropertyDescriptors(object);
			for (const key of Reflect.ownKeys(descriptors)) {
				const descriptor = descriptors[key];
				if ("value" in descriptor) {
					add(descriptor.value);
					if (
						descriptor.writable &&
						descriptor.configurable &&
						(object === Object.prototype || OVERRIDABLE.has(key))
					) {
						allowOverride(object, key, descriptor.value, descriptor.enumerable);
					}
				} else {
					add(descriptor.get);
					add(descriptor.set);
				}
			}
			Object.freeze(object);
		}
	})();
	const stringify = JSON.stringify;
	const parse = JSON.parse;
	const promiseThen = Promise.prototype.then;
	const ErrorCtor = Error;
	const TypeErrorCtor = TypeError;
	const RangeErrorCtor = RangeError;
	const pending = new Map();
	let nextId = 1;
	let finished = false;
	// Thrown by exit() to unwind the script after it already reported success.
	const EXIT = Object.freeze({});

	function done(ok, payload, writes) {
		if (finished) return;
		finished = true;
		bridge("done", ok, payload, writes);
	}

	function serialize(value) {
		return value === undefined ? undefined : stringify(value);
	}

	// QuickJS stacks list frames only. Prefix "Name: message" like V8 so the
	// text reads the same as a Node error, and drop this prelude's frames.
	// A script that declares a global's name (const api = await api(...)) hides the global from its first line, and
	// QuickJS only says "api is not initialized".
	function messageOf(error) {
		const message = String(error.message);
		const name = error.name === "ReferenceError" ? /^(\\S+) is not initialized$/.exec(message)?.[1] : undefined;
		return name !== undefined && name in globalThis
			? message + ": the script declares its own " + name + ", which hides the global " + name + "; name the variable differently"
			: message;
	}

	function errorText(error) {
		const head = error.message ? error.name + ": " + messageOf(error) : String(error.name);
		const frames =
			typeof error.stack === "string"
				? error.stack.split("\\n").filter((line) => line.trim() && !line.includes("codemode-prelude.js"))
				: [];
		return [head, ...frames].join("\\n");
	}

	function format(value) {
		if (typeof value === "string") return value;
		if (value instanceof ErrorCtor) return errorText(value);
		// JSON.stringify turns NaN and Infinity into "null".
		if (typeof value === "number") return String(value);
		try {
			const json = stringify(value);
			return json === undefined ? String(value) : json;
		} catch {
			return String(value);
		}
	}

	// The host requires string fields. A script can set an error's name or message to anything, so
	// they are coerced, and a value whose coercion throws gets a placeholder.
	function describeError(error) {
		try {
			if (error instanceof ErrorCtor) {
				return stringify({ name: String(error.name), message: messageOf(error), stack: errorText(error) });
			}
			return stringify({ message: String(format(error)) });
		} catch {
			return stringify({ message: "The script threw a value that cannot be described" });
		}
	}

	function caller(kind, name, spread) {
		return (...args) =>
			new Promise((resolve, reject) => {
				let json;
				try {
					json = serialize(spread ? args : args[0]);
				} catch (error) {
					reject(error);
					return;
				}
				const id = nextId++;
				pending.set(id, { resolve, reject });
				bridge(kind, id, name, json);
			});
	}

	const tools = Object.create(null);
	const allTools = [];
	for (const { name, jsName, description } of parse(toolsJson)) {
		const fn = caller("call", name);
		// The first tool wins when two names normalize to the same identifier.
		if (!(jsName in tools)) {
			tools[jsName] = fn;
			allTools.push(Object.freeze({ name: jsName, description }));
		}
		if (!(name in tools)) tools[name] = fn;
	}
	Object.freeze(tools);
	Object.freeze(allTools);

	// A member spelled like exactly one member but for case and punctuation is that member: models trained on other
	// harnesses write tools.Bash for tools.bash. Only then the fallback (a namespace below) is asked. Reading any other
	// member that does not exist throws an error that names the close matches, instead of a later "not a function".
	// \`in\` checks still work. \`comparable\` is pi-codemode's \`comparableName\`.
	const comparable = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
	function guard(target, label, names, hint, fallback, apply) {
		return new Proxy(target, {
			apply,
			get(object, property, receiver) {
				if (typeof property !== "string" || property in object || property in Object.prototype || property === "then" || property === "toJSON") {
					return Reflect.get(object, property, receiver);
				}
				const wanted = comparable(property);
				const exact = names.filter((name) => comparable(name) === wanted);
				if (exact.length === 1) return Reflect.get(object, exact[0], receiver);
				const found = fallback?.(property);
				if (found !== undefined) return found;
				const close = exact.length > 0 ? exact : names.filter((name) => wanted && (comparable(name).includes(wanted) || wanted.includes(comparable(name))));
				let message = label + "." + property + " does not exist.";
				if (close.length > 0) message += " Did you mean " + close.slice(0, 5).map((name) => label + "." + name).join(", ") + "?";
				else if (names.length <= 20) message += " Available: " + names.join(", ") + ".";
				if (hint) message += " " + hint(property);
				message += ' Check for a member with "' + property + '" in ' + label + ".";
				throw new TypeErrorCtor(message);
			},
		});
	}
	// A host with \`api()\` (pi-codemode's discovery) is pointed at it; it answers a namespace or a search alike.
	const hasApi = parse(globalsJson).some((global) => global.name === "api");
	const toolNames = allTools.map((tool) => tool.name);
	const toolsHint = (prefix) => (property) =>
		hasApi ? 'await api("' + prefix + property + '") shows the APIs it may mean.' : "ALL_TOOLS lists every tool.";

	// Models often write a namespace as a member: tools.a__b.c (or tools.a.b.c) calls tools.a__b__c. A namespace is a
	// frozen function holding the tools below it, never listed in tools; calling it, as models also do, says what to call.
	// Names compare by their \`__\`-separated segments, each but for case and punctuation: \`tools.MCP.Docs.search\` is
	// \`mcp__docs__search\`.
	const segmentsOf = (name) => name.split("__").map(comparable);
	const startsWith = (segments, start) => start.every((segment, index) => segments[index] === segment);
	const toolSegments = toolNames.map(segmentsOf);
	const namespaces = new Map();
	function namespaceOf(prefix) {
		if (namespaces.has(prefix)) return namespaces.get(prefix);
		const members = () => {};
		const keys = [];
		const segments = segmentsOf(prefix);
		toolNames.forEach((name, index) => {
			if (toolSegments[index].length <= segments.length || !startsWith(toolSegments[index], segments)) return;
			const key = name.split("__").slice(segments.length).join("__");
			if (keys.includes(key)) return;
			keys.push(key);
			Object.defineProperty(members, key, { value: tools[name], enumerable: true });
		});
		const label = "tools." + prefix;
		const called = () => {
			throw new TypeErrorCtor(
				label + " is a namespace, not a tool: call one of its tools, " + label + "." + keys[0] + "(args). " +
					(hasApi ? 'await api("' + prefix + '") shows them.' : "ALL_TOOLS lists every tool."),
			);
		};
		const value =
			keys.length === 0
				? pendingOf(prefix)
				: guard(
						Object.freeze(members),
						label,
						keys,
						toolsHint(prefix + "__"),
						(property) => namespaceOf(prefix + "__" + property),
						called,
					);
		namespaces.set(prefix, value);
		return value;
	}
	// A name under a pending namespace is a tool that may still arrive: a function calling it by the namespace's name and
	// the rest as written (the host matches that rest to a tool once there, as members are matched), under the longest
	// such namespace. It also holds the names below it (\`tools.mcp.a.b\` for a tool \`a__b\`). A namespace on the way to
	// one (\`mcp\` and \`mcp__docs\` for \`mcp__docs\`) holds such names below it and cannot be called.
	const pendingNamespaces = parse(pendingJson).map((name) => ({ name, segments: segmentsOf(name) }));
	function pendingOf(prefix) {
		const segments = segmentsOf(prefix);
		let under;
		for (const namespace of pendingNamespaces) {
			const below = segments.length > namespace.segments.length && startsWith(segments, namespace.segments);
			if (below && (under === undefined || namespace.segments.length > under.segments.length)) under = namespace;
		}
		if (under === undefined && !pendingNamespaces.some((namespace) => startsWith(namespace.segments, segments))) return undefined;
		const label = "tools." + prefix;
		const target =
			under === undefined
				? () => {}
				: caller("call", [under.name, ...prefix.split("__").slice(under.segments.length)].join("__"));
		return new Proxy(target, {
			get(object, property, receiver) {
				if (typeof property !== "string" || property === "then" || property === "toJSON") return undefined;
				if (under !== undefined && property in object) return Reflect.get(object, property, receiver);
				const found = namespaceOf(prefix + "__" + property);
				if (found === undefined) throw new TypeErrorCtor(label + "." + property + " does not exist.");
				return found;
			},
			apply(object, self, args) {
				if (under !== undefined) return Reflect.apply(object, self, args);
				throw new TypeErrorCtor(label + " is a namespace, not a tool: call one of its tools, " + label + ".<tool>(args).");
			},
		});
	}
	const toolsProxy = guard(tools, "tools", toolNames, toolsHint(""), namespaceOf);

	const globalNamespaces = new Map();
	for (const { name, spread } of parse(globalsJson)) {
		const fn = caller("global", name, spread);
		const dot = name.indexOf(".");
		if (dot === -1) {
			Object.defineProperty(globalThis, name, { value: fn, enumerable: true });
			continue;
		}
		const namespace = name.slice(0, dot);
		if (!globalNamespaces.has(namespace)) globalNamespaces.set(namespace, Object.create(null));
		globalNamespaces.get(namespace)[name.slice(dot + 1)] = fn;
	}
	for (const [namespace, members] of globalNamespaces) {
		Object.freeze(members);
		const value = guard(members, namespace, Object.keys(members));
		Object.defineProperty(globalThis, namespace, { value, enumerable: true });
	}

	// key -> JSON text. Sizes count key and JSON characters.
	const stored = new Map(Object.entries(parse(storeJson)));
	const writes = new Map();
	let storedChars = 0;
	for (const [key, json] of stored) storedChars += key.length + json.length;

	const STORE_HINT =
		"store() is for small state such as IDs or summaries. Show images with image(), keep large data in variables, or write it to a file with a tool.";

	function checkKey(name, key) {
		if (typeof key !== "string") throw new TypeError(name + "() key must be a string");
	}

	function store(key, value) {
		checkKey("store", key);
		const previous = stored.has(key) ? key.length + stored.get(key).length : 0;
		if (value === undefined) {
			stored.delete(key);
			storedChars -= previous;
			writes.set(key, undefined);
			return;
		}
		let json;
		try {
			json = stringify(value);
		} catch (error) {
			throw new TypeError("store(" + stringify(key) + ") value is not JSON-serializable: " + format(error));
		}
		if (json === undefined) {
			throw new TypeError("store(" + stringify(key) + ") value is not JSON-serializable");
		}
		if (json.length > ${_}) {
			throw new RangeError(
				"store(" + stringify(key) + ") value has " + json.length + " characters of JSON, more than the limit of ${_}. " +
					STORE_HINT,
			);
		}
		const next = storedChars - previous + key.length + json.length;
		if (next > ${v}) {
			throw new RangeError(
				"store is full: stored values would exceed ${v} characters of JSON. Delete keys with store(key, undefined). " +
					STORE_HINT,
			);
		}
		stored.set(key, json);
		storedChars = next;
		writes.set(key, json);
	}

	function load(key) {
		checkKey("load", key);
		const json = stored.get(key);
		return json === undefined ? undefined : parse(json);
	}

	function serializeWrites() {
		const entries = [];
		for (const [key, json] of writes) entries.push(json === undefined ? [key] : [key, json]);
		return stringify(entries);
	}

	Object.defineProperty(globalThis, "store", { value: store, enumerable: true });
	Object.defineProperty(globalThis, "load", { value: load, enumerable: true });

	let outputChars = 0;
	let outputItems = 0;

	// Past the output limits the script fails: done() reports the error, so catching it does not
	// resume output, and the host ends the script.
	function output(kind, data, mimeType) {
		if (finished) return;
		outputChars += data.length;
		outputItems++;
		if (outputChars > ${y} || outputItems > ${b}) {
			const error = new RangeErrorCtor(
				"script output exceeded the limit of ${y} characters or ${b} text(), image(), and console calls. " +
					"Print a summary instead, or write large data to a file with a tool.",
			);
			done(false, describeError(error));
			throw error;
		}
		bridge("output", kind, data, mimeType);
	}

	// Primitives become their string form, everything else JSON.
	function outputText(value) {
		if (value === undefined || value === null || typeof value !== "object" && typeof value !== "function") {
			return String(value);
		}
		const json = stringify(value);
		return json === undefined ? String(value) : json;
	}

	function text(value) {
		let rendered;
		try {
			rendered = outputText(value);
		} catch (error) {
			throw new TypeErrorCtor(error instanceof ErrorCtor ? error.message : String(error));
		}
		output("text", rendered);
	}

	function imageUrl(value) {
		if (typeof value === "string") return value;
		if (typeof value !== "object" || value === null || Array.isArray(value)) {
			throw new TypeErrorCtor(${JSON.stringify(x)});
		}
		if (value.image_url !== undefined) {
			if (typeof value.image_url !== "string") throw new TypeErrorCtor(${JSON.stringify(x)});
			return value.image_url;
		}
		if (typeof value.type !== "string") throw new TypeErrorCtor(${JSON.stringify(x)});
		if (value.type !== "image") {
			throw new TypeErrorCtor('image only accepts image blocks, got "' + value.type + '"');
		}
		if (typeof value.data !== "string" || value.data === "") throw new TypeErrorCtor("image expected image block data");
		if (value.data.toLowerCase().startsWith("data:")) return value.data;
		return "data:;base64," + value.data;
	}

	// Base64 of the signatures of the formats providers accept inline (PNG, JPEG except
	// JPEG-LS, GIF, "RIFF....WEBP"). Signatures start at byte 0, so their encodings are prefixes.
	const IMAGE_SIGNATURES = [
		["image/png", /^iVBORw0KGg/],
		["image/jpeg", /^[/]9j[/](?!9)/],
		["image/gif", /^R0lGOD[dl]h/],
		["image/webp", /^UklG.{8}RUJQ/],
	];

	function image(value) {
		const url = imageUrl(value);
		if (url === "") throw new TypeErrorCtor(${JSON.stringify(x)});
		const colon = url.indexOf(":");
		const scheme = colon === -1 ? "" : url.slice(0, colon).toLowerCase();
		if (scheme === "http" || scheme === "https") {
			throw new TypeErrorCtor("remote image URLs are not supported in tool outputs. Pass a base64 data URI instead");
		}
		const comma = url.indexOf(",");
		const header = comma === -1 ? [] : url.slice(colon + 1, comma).split(";");
		if (scheme !== "data" || comma === -1 || header.slice(1).every((part) => part.toLowerCase() !== "base64")) {
			throw new TypeErrorCtor("invalid image output. Pass a base64 data URI instead");
		}
		// Providers reject the whole request on a bad image, and a persisted image block would be
		// resent on every later turn. Line breaks from wrapped base64 are dropped. The declared type
		// is ignored in favor of the detected one, as providers also reject mismatches.
		const data = url.slice(comma + 1).replace(/\\s+/g, "");
		if (data.length % 4 !== 0 || !/^[A-Za-z0-9+/]+={0,2}$/.test(data)) {
			throw new TypeErrorCtor("invalid image output. The image data is not valid base64 (truncated or corrupted?)");
		}
		const head = data.slice(0, 16);
		const signature = IMAGE_SIGNATURES.find(([, pattern]) => pattern.test(head));
		if (!signature) {
			throw new TypeErrorCtor("invalid image output. The image data is not a PNG, JPEG, GIF, or WebP image");
		}
		output("image", data, signature[0]);
	}

	function exit() {
		let writesJson;
		try {
			writesJson = serializeWrites();
		} catch (error) {
			done(false, describeError(error));
			throw EXIT;
		}
		done(true, undefined, writesJson);
		throw EXIT;
	}

	const console = {};
	for (const level of ["log", "info", "warn", "error", "debug"]) {
		console[level] = (...args) => {
			output("console", args.map(format).join(" "));
		};
	}
	Object.freeze(console);

	Object.defineProperty(globalThis, "tools", { value: toolsProxy, enumerable: true });
	Object.defineProperty(globalThis, "ALL_TOOLS", { value: allTools, enumerable: true });
	Object.defineProperty(globalThis, "console", { value: console, enumerable: true });
	Object.defineProperty(globalThis, "text", { value: text, enumerable: true });
	Object.defineProperty(globalThis, "image", { value: image, enumerable: true });
	Object.defineProperty(globalThis, "exit", { value: exit, enumerable: true });

	return {
		settle(id, ok, payload, propertiesJson) {
			const entry = pending.get(id);
			if (!entry) return;
			pending.delete(id);
			if (!ok) {
				const error = new ErrorCtor(payload);
				if (propertiesJson !== undefined) {
					const properties = parse(propertiesJson);
					for (const key of Object.keys(properties)) {
						if (key === "name" || key === "message" || key === "stack") continue;
						Object.defineProperty(error, key, { value: properties[key], writable: true, enumerable: true, configurable: true });
					}
				}
				entry.reject(error);
				return;
			}
			let value;
			try {
				value = payload === undefined ? undefined : parse(payload);
			} catch (error) {
				entry.reject(error);
				return;
			}
			entry.resolve(value);
		},
		run(fn) {
			let promise;
			try {
				promise = fn();
			} catch (error) {
				done(false, describeError(error));
				return;
			}
			promiseThen.call(
				promise,
				(value) => {
					let json;
					try {
						json = serialize(value);
					} catch (error) {
						done(false, describeError(error));
						return;
					}
					done(true, json, serializeWrites());
				},
				(error) => {
					done(false, describeError(error));
				},
			);
		},
		stalled() {
			if (finished || pending.size > 0) return false;
			done(
				false,
				stringify({
					name: "Error",
					message:
						"The script is waiting on a promise that can never settle: no tool call is pending, and timers do not exist here.",
				}),
			);
			return true;
		},
	};
})`;;const C=1;function fnv1a(e){let t=0x811c9dc5;for(let n=0;n<e.length;n++){t^=e.charCodeAt(n);t=Math.imul(t,16777619)}return(t>>>0).toString(16).padStart(8,`0`)}const w=fnv1a(S);function prng(e){let t=e>>>0;return()=>{t=t+0x6d2b79f5>>>0;let e=Math.imul(t^t>>>15,1|t);e=e+Math.imul(e^e>>>7,61|e)^e;return(e^e>>>14)>>>0}}function deterministicWasi(e){const t=prng(e.seed^0x9e3779b9);return n=>({...discardOutput(n),clock_time_get(t,r,i){let a;if(e.creating)a=t===0?BigInt(e.seed+1)*1000n:0n;else if(t===0)a=BigInt(Math.round(e.now))*1000000n;else a=BigInt(Math.round(e.now-e.startedAt))*1000000n;new DataView(n.buffer).setBigUint64(i,a,true);return 0},random_get(e,r){const i=new Uint8Array(n.buffer,e,r);for(let e=0;e<r;e+=4){const n=t();for(let t=0;t<4&&e+t<r;t++)i[e+t]=n>>>t*8}return 0}})}function discardOutput(e){return{fd_write(t,n,r,i){const a=new DataView(e.buffer);let o=0;for(let e=0;e<r;e++){o+=a.getUint32(n+e*8+4,true)}a.setUint32(i,o,true);return 0}}}function describeException(e){const t=e.message?`${e.name}: ${e.message}`:e.name;const n=e.stack?.trimEnd();return JSON.stringify({name:e.name,message:e.message,stack:n?`${t}\n${n}`:t})}const T=50;function crashMessage(e){return{type:`crash`,message:e instanceof Error?`${e.name}: ${e.message}`:String(e)}}async function startVm(e){const{data:t,post:n}=e;const r=e.maxStackSize??s;const i=t.deterministic;const a=i&&{creating:true,startedAt:i.startedAt,now:i.startedAt,seed:i.seed>>>0};const o=await QuickJS.create({wasm:e.wasm,memoryLimit:t.memoryLimitBytes,maxStackSize:r,interruptHandler:e.shouldInterrupt,wasi:a?deterministicWasi(a):discardOutput,...a?{timezoneOffset:0,intrinsics:u.ALL&~u.WEAK_REF}:{}});if(a)a.creating=false;let c=false;let l=0;let d=1;let f=0;const p=new Map;const apply=e=>{o.withScope(()=>{o.callFunction(g,h,o.newNumber(e.id),e.ok?o.true:o.false,e.payload===undefined?o.undefined:o.newString(e.payload),e.properties===undefined?o.undefined:o.newString(e.properties))});drain()};const m={deliver(e){if(c)return;try{if(!a){apply(e);return}const{seq:t}=e;if(t===undefined||!Number.isInteger(t)||t<d||p.has(t)){throw new Error(`Result ${e.id} has sequence number ${t}, expected ${d} or later, once`)}p.set(t,e);for(let e=p.get(d);e!==undefined;e=p.get(d)){p.delete(d);if(e.now!==undefined&&Number.isFinite(e.now))a.now=Math.max(a.now,e.now);f=d;apply(e);n({type:`idle`,seq:d,issued:l});d++}}catch(e){n(crashMessage(e))}},dispose(){if(c)return;c=true;o.dispose()}};let h;let g;let _;const v=o._getExports();const drain=()=>{let t=0;while(v.qjs_is_job_pending()){if(v.qjs_execute_pending_job()<0)throw new Error(`Promise job failed`);if(++t%T===0&&e.shouldInterrupt())throw new Error(`Execution interrupted`)}o.callFunction(_,h).dispose()};try{const i=o.newFunction(`bridge`,(e,t,r,i)=>{switch(e.toString()){case`call`:case`global`:l++;n({type:`call`,id:t.toNumber(),target:e.toString()===`call`?`tool`:`global`,name:r.toString(),args:i===undefined||i.isUndefined?undefined:i.toString()});break;case`output`:n({type:`output`,item:t.toString()===`image`?{type:`image`,data:r.toString(),mimeType:i.toString()}:t.toString()===`console`?{type:`text`,text:r.toString(),console:true}:{type:`text`,text:r.toString()}});break;case`done`:{const e=a?{during:{seq:f,issued:l}}:{};if(t.toBoolean()){n({type:`done`,ok:true,value:r===undefined||r.isUndefined?undefined:r.toString(),writes:i.toString(),...e})}else{n({type:`done`,ok:false,error:r.toString(),...e})}break}}return o.undefined});h=o.withScope(e=>e.escape(o.callFunction(o.evalCode(S,`codemode-prelude.js`),o.undefined,i,o.newString(JSON.stringify(t.tools)),o.newString(JSON.stringify(t.globals)),o.newString(JSON.stringify(t.store)),o.newString(JSON.stringify(t.pendingNamespaces)))));g=h.getProp(`settle`);const s=h.getProp(`run`);_=h.getProp(`stalled`);if(a){const i=o.versions;const a=e.interruptBudget??`none`;n({type:`started`,fingerprint:`quickjs-wasi ${i[`quickjs-wasi`]}, quickjs ${i.quickjs}, prelude ${w}, deterministic ${C}, stack ${r}, heap ${t.memoryLimitBytes??`none`}, budget ${a}`})}let c;try{c=o.evalCode(`(async () => {${t.code}\n})`,`codemode.js`)}catch(e){if(!(e instanceof JSException))throw e;n({type:`done`,ok:false,error:describeException(e)});return m}o.callFunction(s,h,c).dispose();c.dispose();drain();if(a)n({type:`idle`,seq:0,issued:l})}catch(e){n(crashMessage(e))}return m}})};