document.currentScript.packed=function link(given,wary){"use strict";
class Raised{constructor(kinds,args){this.kinds=kinds;this.$args=args;}}
class Halt{}
const BUDGET=6e7;
const machine={fuel:BUDGET,trying:0,wary:false,doubted:false,numpysTruths:0};
const halt=()=>{throw new Halt();};
const spend=(units)=>{machine.fuel-=units;if(machine.fuel<0)halt();};
const PARENTS={ZeroDivisionError:"ArithmeticError",OverflowError:"ArithmeticError",IndexError:"LookupError",KeyError:"LookupError",};
const fail=(kind)=>{throw new Raised([kind,PARENTS[kind],"Exception"],null);};
const exception=(...kinds)=>Object.assign((...args)=>new Raised(kinds,args),{kinds});
const raise=(error)=>{throw error instanceof Raised?error:error();};
class Whole{constructor(value){this.value=value;}}
class Int64{constructor(value){this.value=value;}
valueOf(){return this.value;}}
const bare=(x)=>(x instanceof Int64?x.value:x);
class Complex{constructor(re,im){this.re=re;this.im=im;}}
const BOOL=0;
const INT=1;
const FLOAT=2;
const COMPLEX=3;
const OTHER=4;
const rankOf=(x)=>{if(typeof x==="number")return Number.isInteger(x)?INT:FLOAT;if(x instanceof Whole)return FLOAT;if(typeof x==="boolean")return BOOL;if(typeof x==="bigint"||x instanceof Int64)return INT;return x instanceof Complex?COMPLEX:OTHER;};
const asFloat=(x)=>(Number.isInteger(x)?new Whole(x):x);
const asInt=(big)=>big<9007199254740992n&&big>-9007199254740992n?Number(big):big;
const real=(x)=>{if(typeof x==="number")return x;if(x instanceof Whole)return x.value;if(x instanceof NdArray&&x.size===1&&x.kind<COMPLEX)return valuesOf(x)[0];return rankOf(x)<=INT?Number(x):real(x?.$__float__?.()??fail("TypeError"));};
const indexOf=(x)=>{if(Number.isInteger(x))return x;return rankOf(x)<=INT||(x?.kind===INT&&!x.shape.length)?real(x):fail("TypeError");};
const unboxed=(x)=>(x instanceof Whole?x.value:NaN);
const raw=(x)=>(typeof x==="number"?x:unboxed(x));
const isExact=(x)=>Math.abs(x)<9007199254740992;
const UNBOXED={};
const isSmall=(x)=>typeof x==="number"&&(x|0)===x;
const complexOf=(x)=>(x instanceof Complex?x:new Complex(real(x),0));
const hypotenuse=(a,b)=>{const square=a*a+b*b;return square>1e-290&&square<1e290?Math.sqrt(square):Math.hypot(a,b);};
const modulus=(z)=>hypotenuse(z.re,z.im);
const complexProduct=(a,b)=>new Complex(a.re*b.re-a.im*b.im,a.re*b.im+a.im*b.re);
const complexQuotient=(a,{re,im})=>{const scale=Math.max(Math.abs(re),Math.abs(im));const c=re/scale;const d=im/scale;const size=re*c+im*d;return new Complex((a.re*c+a.im*d)/size,(a.im*c-a.re*d)/size);};
const complexExp=({re,im})=>new Complex(Math.exp(re)*Math.cos(im),im&&Math.exp(re)*Math.sin(im));
const complexLog=({re,im})=>new Complex(Math.log(Math.hypot(re,im)),Math.atan2(im,re));
const complexPower=(a,b)=>{if(b.re===2&&!b.im)return complexProduct(a,a);if(b.im||!Number.isInteger(b.re)||Math.abs(b.re)>100){return a.re||a.im?complexExp(complexProduct(b,complexLog(a))):a;}
let result=new Complex(1,0);for(let n=Math.abs(b.re),square=a;n;n>>=1,square=complexProduct(square,square)){if(n&1)result=complexProduct(result,square);}
return b.re<0?complexQuotient(new Complex(1,0),result):result;};
const remainder=(a,b)=>{const rest=a%b;return rest&&rest<0!==b<0?rest+b:rest||(b?0*b:rest);};
const floorQuotient=(a,b)=>(b?Math.round((a-remainder(a,b))/b):a/b);
const tuple=(items)=>{items.isTuple=true;return items;};
const hashed=(key)=>{if(typeof key==="string")return`"${key}`;if(typeof bare(key)==="bigint")return asInt(bare(key));if(rankOf(key)<=FLOAT)return real(key);if(key?.isTuple)
return JSON.stringify(key.map(hashed),(_,x)=>(x?.constructor===Object?halt():x));if(rankOf(key)===COMPLEX||key?.$__eq__)halt();return Array.isArray(key)||key instanceof NdArray||key instanceof Dict?fail("TypeError"):key;};
class Dict{constructor(pairs=[]){this.entries=new Map();for(const[key,value]of pairs)this.set(key,value);}
has(key){return this.entries.has(hashed(key));}
get(key){return this.entries.get(hashed(key))?.[1];}
missing(){return fail("KeyError");}
set(key,value){const hash=hashed(key);this.entries.set(hash,[this.entries.get(hash)?.[0]??key,value]);}
delete(key){return this.entries.delete(hashed(key));}}
class PySet extends Dict{}
const pairsOf=(dict)=>[...dict.entries.values()].map((pair)=>tuple([...pair]));
class Range{constructor(first,second,step=1){this.start=second===undefined?0:indexOf(first);this.step=indexOf(step)||fail("ValueError");this.length=Math.max(Math.ceil((indexOf(second??first)-this.start)/this.step),0);}*[Symbol.iterator](){for(let k=0;k<this.length;k++){spend(1);yield this.start+k*this.step;}}}
class Cursor{constructor(source){this.next=()=>source.next();}
[Symbol.iterator](){return this;}}
const iterate=(x)=>{if(Array.isArray(x)||x instanceof Cursor||x instanceof Range||typeof x==="string")
return x;if(x instanceof Dict)return[...x.entries.values()].map(([key])=>key);if(!(x instanceof NdArray))return x?.$__iter__?iterate(x.$__iter__()):fail("TypeError");if(x.shape.length===1)return entriesOf(x);return Array.from({length:x.shape[0]??fail("TypeError")},(_,k)=>rowOf(x,k));};
const entriesOf=(a)=>{const step=a.strides?a.strides[0]:1;const items=new Array(a.size);for(let k=0;k<a.size;k++)items[k]=entryAt(a,a.offset+k*step);return items;};
const cursorOver=(x)=>x instanceof Cursor?x:new Cursor(iterate(x)[Symbol.iterator]());
const nextOf=(cursor,otherwise)=>{const{done,value}=cursor.next();if(!done)return value;return otherwise===undefined?fail("StopIteration"):otherwise;};
const listOf=(x=[])=>{const items=[...iterate(x)];spend(items.length);return items;};
const unpack=(x,count,star=-1)=>{const isListed=Array.isArray(x)||x instanceof NdArray;const items=isListed?iterate(x):(x?.unpacked?.(count)??listOf(x));if(star<0)return items.length===count?items:fail("ValueError");const rest=items.length-count+1;return rest<0?fail("ValueError"):items.toSpliced(star,rest,items.slice(star,star+rest));};
const lengthOf=(x)=>{if(Array.isArray(x)||x instanceof Range)return x.length;if(x instanceof NdArray)return x.shape[0]??fail("TypeError");if(typeof x==="string")return[...x].length;return x instanceof Dict?x.entries.size:(x?.$__len__?.()??fail("TypeError"));};
const isTrue=(x)=>{if(typeof x==="number")return x!==0;if(x===undefined)halt();if(rankOf(x)===COMPLEX)return x.re!==0||x.im!==0;if(x instanceof NdArray)return x.size===1?isTrue(valuesOf(x)[0]):fail("ValueError");if(rankOf(x)<=FLOAT)return real(x)!==0;if(x===null||x.$__bool__)return x?.$__bool__()??false;const sized=typeof x==="string"||Array.isArray(x)||x instanceof Dict||x instanceof Range;return sized||x.$__len__?lengthOf(x)>0:true;};
const truth=(x)=>x===true||(x!==false&&(typeof x==="number"?x!==0:isTrue(x)));
class NdArray{constructor(data,shape,kind,strides=null,offset=0){this.data=data;this.shape=shape;this.kind=kind;this.strides=strides;this.offset=offset;this.size=strides?sizeOf(shape):data.length;}}
const WORDS=OTHER;
const stock={doubles:[0.5]};
const doubles=(count)=>{if(count===2)return[0.5,0.5];while(stock.doubles.length<count)stock.doubles=stock.doubles.concat(stock.doubles);return stock.doubles.slice(0,count);};
const roomFor=(count,kind)=>kind<COMPLEX?doubles(count):new Array(count).fill(null);
const sizeOf=(shape)=>{let size=1;for(let axis=0;axis<shape.length;axis++)size*=shape[axis];return size;};
const stridesOf=({strides,shape})=>{if(strides)return strides;const found=shape.slice();for(let axis=shape.length-1,stride=1;axis>=0;stride*=shape[axis--])
found[axis]=stride;return found;};
const placesOf=(shape,strides,offset)=>{spend(sizeOf(shape));let places=[offset];for(let axis=0;axis<shape.length;axis++){const outer=places;places=new Array(outer.length*shape[axis]);for(let o=0,at=0;o<outer.length;o++){for(let k=0;k<shape[axis];k++)places[at++]=outer[o]+k*strides[axis];}}
return places;};
const gathered=(data,places,kind)=>{if(kind>=COMPLEX)return places.map((place)=>data[place]);const values=doubles(places.length);for(let k=0;k<places.length;k++)values[k]=data[places[k]];return values;};
const copyRun=(count,target,p,i,source,q,j)=>{for(;count>0;count--,p+=i,q+=j)target[p]=source[q];};
const copyObjects=(count,target,p,i,source,q,j)=>{for(;count>0;count--,p+=i,q+=j)target[p]=source[q];};
const stepOf=(a,size)=>{if(a.size!==size)return a.size===1?0:null;return a.strides?(a.shape.length===1?a.strides[0]:null):1;};
const rowsOf=(a,shape)=>{const own=stridesOf(a);const added=shape.length-a.shape.length;const strides=shape.map((_,k)=>(k>=added&&a.shape[k-added]>1?own[k-added]:0));return{starts:placesOf(shape.slice(0,-1),strides,a.offset),step:strides.at(-1)??0};};
const copyInto=(target,source)=>{const{shape,size}=target;const copy=target.kind<COMPLEX?copyRun:copyObjects;const i=stepOf(target,size);const j=stepOf(source,size);spend(size);if(i!==null&&j!==null){copy(size,target.data,target.offset,i,source.data,source.offset,j);return target;}
const to=rowsOf(target,shape);const from=rowsOf(source,shape);const count=shape.at(-1)??1;for(let k=0;k<to.starts.length;k++)
copy(count,target.data,to.starts[k],to.step,source.data,from.starts[k],from.step);return target;};
const copied=(a,shape=a.shape)=>{const size=sizeOf(shape);spend(size>>2);if(!a.strides&&a.size===size)return new NdArray(a.data.slice(),shape,a.kind);return copyInto(new NdArray(size>machine.fuel?halt():roomFor(size,a.kind),shape,a.kind),a,);};
const valuesOf=(a)=>(a.strides?copied(a):a).data;
const isInOrder=({shape,strides})=>sameShape(strides,stridesOf({shape}));
const entryOf=(value,kind)=>{if(kind===FLOAT)return asFloat(value);if(kind===INT&&machine.wary)return new Int64(value);return kind===BOOL?value!==0:value;};
const safe=(x)=>(isExact(x)?x+0:halt());
const stored=(x,kind)=>{if(typeof x==="number"&&kind===FLOAT)return x;if(kind===WORDS)return typeof x==="string"?x:halt();if(kind===COMPLEX)return complexOf(x);const value=rankOf(x)===COMPLEX?x.re:real(x);if(kind===BOOL)return+(value!==0);return kind===FLOAT?value:safe(Math.trunc(value));};
const kindOf=(dtype)=>typeof dtype==="string"?"bifc".indexOf(dtype[0]):(dtype.kind??halt());
const asArray=(x,dtype=null)=>{const array=x instanceof NdArray?x:arrayOf(x);return dtype===null?array:ofKind(array,kindOf(dtype));};
const arrayOf=(x)=>{if(Array.isArray(x))return stacked(x);const kind=rankOf(x);if(kind===OTHER&&typeof x!=="string")return stacked([...iterate(x)]);if(kind>=COMPLEX)return new NdArray([x],[],kind);const data=doubles(1);data[0]=stored(x,kind);return new NdArray(data,[],kind);};
const stacked=(items)=>{const count=items.length;spend(count);const data=doubles(count);let kind=count?BOOL:FLOAT;for(let k=0;k<count;k++){const rank=rankOf(items[k]);if(rank>FLOAT)return stackedRows(items.map((entry)=>asArray(entry)));if(rank>kind)kind=rank;data[k]=rank===INT?safe(real(items[k])):real(items[k]);}
return new NdArray(data,[count],kind);};
const stackedRows=(rows)=>{const{shape,size}=rows[0];const kind=rows.reduce((most,row)=>Math.max(most,row.kind),BOOL);spend(rows.length*size);const data=roomFor(rows.length*size,kind);const copy=kind<COMPLEX?copyRun:copyObjects;for(let k=0;k<rows.length;k++){if(!sameShape(rows[k].shape,shape))fail("ValueError");copy(size,data,k*size,1,valuesAs(rows[k],kind),0,1);}
return new NdArray(data,[rows.length,...shape],kind);};
const servesAs=(a,kind)=>a.kind===kind||(a.kind<kind&&kind<COMPLEX);
const valuesAs=(a,kind)=>{const values=valuesOf(a);if(servesAs(a,kind))return values;if(kind>=COMPLEX)return Array.from(values,(value)=>stored(value,kind));const data=doubles(a.size);for(let k=0;k<a.size;k++)data[k]=stored(values[k],kind);return data;};
const converted=(a,kind)=>servesAs(a,kind)?a:new NdArray(valuesAs(a,kind),a.shape,kind);
const ofKind=(a,kind)=>(a.kind===kind?a:asType(a,{kind}));
const asType=(x,dtype)=>{const kind=kindOf(dtype);const made=copied(converted(asArray(x),kind));made.kind=kind;return made;};
const newArray=(x,dtype=null)=>x instanceof NdArray?asType(x,dtype??x):asArray(x,dtype);
const shapeFrom=(shape)=>(rankOf(shape)<OTHER||shape.shape?.length===0?[shape]:[...iterate(shape)]).map(indexOf);
const filled=(lengths,value,dtype=null)=>{const shape=shapeFrom(lengths);if(shape.some((n)=>n<0))fail("ValueError");return copied(fitting(asArray(value,dtype),shape),shape);};
const sameShape=(a,b)=>{if(a===b)return true;for(let axis=0;axis<a.length;axis++)if(a[axis]!==b[axis])return false;return a.length===b.length;};
const jointShape=(a,b)=>{if(!b.length||sameShape(a,b))return a;if(a.length<b.length)return jointShape(b,a);const added=a.length-b.length;return a.map((n,axis)=>{const other=axis<added?1:b[axis-added];return n===1||n===other?other:other===1?n:fail("ValueError");});};
const fitting=(a,shape)=>{const joint=jointShape(shape,a.shape);return joint===shape||sizeOf(joint)===sizeOf(shape)?a:fail("ValueError");};
const spread=(a,shape,kind)=>sameShape(a.shape,shape)?valuesAs(a,kind):copied(converted(a,kind),shape).data;
const result=(data,shape,kind)=>shape.length?new NdArray(data,shape,kind):entryOf(data[0],kind);
const reshaped=(x,lengths)=>{const a=asArray(x);if(lengths===-1&&!a.strides)return new NdArray(a.data,[a.size],a.kind);const wanted=shapeFrom(lengths);const shape=wanted.map((n)=>(n<0?a.size/-sizeOf(wanted):n));if(sizeOf(shape)!==a.size||!shape.every(Number.isInteger))fail("ValueError");if(!a.strides||!isInOrder(a))return new NdArray(valuesOf(a),shape,a.kind);return new NdArray(a.data,shape,a.kind,stridesOf({shape}),a.offset);};
const transposed=(x,axes=null)=>{const a=asArray(x);const order=axes===null?a.shape.map((_,axis)=>axis).reverse():shapeFrom(axes);const[shape,strides]=[a.shape,stridesOf(a)].map((of)=>order.map((axis)=>of.at(axis)));return new NdArray(a.data,shape,a.kind,strides,a.offset);};
const shapeOf=(x)=>tuple(asArray(x).shape.slice());
const axesOf=(x)=>(typeof x==="number"||x===null?0:asArray(x).shape.length);
const loopOf=(rule)=>(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=rule(a[p],b[q]);};
const allSafe=(data)=>{for(let k=0;k<data.length;k++)data[k]=safe(data[k]);};
const LONE=new NdArray([0.5],[],FLOAT);
const briefly=(x)=>{if(typeof x!=="number"&&!(x instanceof Whole))return asArray(x);LONE.data[0]=raw(x);LONE.kind=Number.isInteger(x)?INT:FLOAT;return LONE;};
const canHold=(a,shape,size)=>a.size===size&&a.shape.length===shape.length&&!a.strides&&a.kind<COMPLEX;
const combined=(a,b,loop,kind,spare=0)=>{const shape=a.shape.length?jointShape(a.shape,b.shape):b.shape;const size=shape===a.shape?a.size:sizeOf(shape);const reuses=shape.length&&kind<COMPLEX?spare:0;spend(size+8);let made=a;if(!(reuses&1&&canHold(a,shape,size)))
made=reuses&2&&canHold(b,shape,size)?b:new NdArray(roomFor(size,kind),shape,kind);const i=stepOf(a,size);const j=stepOf(b,size);if(i===null||j===null)byRows(loop,made,a,b);else loop(made.data,0,size,a.data,a.offset,i,b.data,b.offset,j);if(kind===INT)allSafe(made.data);made.kind=kind;return shape.length?made:entryOf(made.data[0],kind);};
const byRows=(loop,{data,shape},a,b)=>{const left=rowsOf(a,shape);const right=rowsOf(b,shape);const count=shape.at(-1)??1;for(let row=0,k=0;row<left.starts.length;row++,k+=count){const p=left.starts[row];loop(data,k,k+count,a.data,p,left.step,b.data,right.starts[row],right.step);}};
const mapped=(a,rule,kind)=>{spend(a.size);const values=valuesOf(a);if(kind===COMPLEX)return result(values.map(rule),a.shape,kind);const data=doubles(a.size);for(let k=0;k<values.length;k++)data[k]=rule(values[k]);return result(data,a.shape,kind);};
const ufunc=(x,loop,onComplex=halt,kind=FLOAT,complexKind=COMPLEX)=>{const a=briefly(x);if(a.kind>=COMPLEX)return mapped(a,a.kind===COMPLEX?onComplex:halt,complexKind);spend(a.size);const{data}=copied(a);loop(data);return result(data,a.shape,kind??a.kind);};
const ufuncOfTwo=(loop,kind)=>(x,y)=>{const a=asArray(x);const b=briefly(y);const operands=Math.max(a.kind,b.kind);return operands<COMPLEX?combined(a,b,loop,kind??operands):halt();};
const chosen=(condition,x,y)=>{const c=asArray(condition);const a=asArray(x);const b=asArray(y);const shape=jointShape(jointShape(c.shape,a.shape),b.shape);const kind=Math.max(a.kind,b.kind);const tests=spread(c,shape,BOOL);const yes=a.size===1?valuesAs(a,kind):spread(a,shape,kind);const step=a.size===1?0:1;const{data}=copied(converted(b,kind),shape);for(let k=0;k<data.length;k++)if(tests[k]!==0)data[k]=yes[k*step];return new NdArray(data,shape,kind);};
const around=({shape,size},axis)=>{if(axis===null)return{outer:1,count:size,inner:1,others:[]};const at=inside(axis,shape.length);const outer=sizeOf(shape.slice(0,at));const inner=sizeOf(shape.slice(at+1));return{outer,count:shape[at],inner,others:shape.toSpliced(at,1)};};
const running=(op,a,{outer,count,inner})=>{const loop=a.kind<COMPLEX?op.loop:loopOf((a.kind===COMPLEX&&op.complex)||halt);const made=copied(a);const{data}=made;spend(a.size);for(let o=0,k=0;o<outer;o++,k+=count*inner)
loop(data,k+inner,k+count*inner,data,k,1,data,k+inner,1);if(op.identity!==undefined&&a.kind<=INT){allSafe(data);made.kind=INT;}
return made;};
const reducer=(op)=>(x,axis=0)=>{const a=asArray(x);const layout=around(a,axis);const{outer,count,inner,others}=layout;const{data,kind}=running(op,a,layout);if(count&&!others.length)return entryOf(data[count-1],kind);const made=roomFor(outer*inner,kind);if(!count)made.fill(stored(op.identity??fail("ValueError"),kind));for(let o=0;count&&o<outer;o++){for(let i=0;i<inner;i++)made[o*inner+i]=data[((o+1)*count-1)*inner+i];}
return result(made,others,kind);};
class Slice{constructor(start,stop,step){this.start=start;this.stop=stop;this.step=step;}
within(length){const step=indexOf(this.step??1)||fail("ValueError");const lowest=step<0?-1:0;const first=clamped(this.start,step<0?length-1:0,lowest,length);const end=clamped(this.stop,step<0?-1:length,lowest,length);return{first,step,count:Math.max(Math.ceil((end-first)/step),0)};}}
const clamped=(bound,otherwise,lowest,length)=>bound===null?otherwise:Math.min(Math.max(indexOf(bound)+(bound<0?length:0),lowest),length+lowest);
const ELLIPSIS={};
const inside=(index,length)=>{const at=index<0?index+length:+index;return at>=0&&at<length?at:fail("IndexError");};
const placesOfTruths=(a)=>{const values=valuesAs(a,BOOL);const found=[];spend(a.size);for(let k=0;k<values.length;k++)if(values[k]!==0)found.push(k);return found;};
const nonzero=(x)=>{const a=asArray(x);const found=stacked(placesOfTruths(a));const along=(stride,axis)=>mapped(found,(k)=>Math.floor(k/stride)%a.shape[axis],INT);return tuple(stridesOf({shape:a.shape}).map(along));};
const spelledOut=(a,key)=>{const given=(key?.isTuple?key:[key]).map((part)=>Array.isArray(part)||part instanceof Range?asArray(part):part,);const width=(part)=>part?.kind===BOOL?part.shape.length:+(part!==null&&part!==ELLIPSIS);const spare=given.reduce((left,part)=>left-width(part),a.shape.length);if(spare<0)fail("IndexError");let axis=0;return(given.includes(ELLIPSIS)?given:[...given,ELLIPSIS]).flatMap((part)=>{axis+=part===ELLIPSIS?spare:width(part);if(part===ELLIPSIS)return Array(spare).fill(new Slice(null,null,null));if(typeof part==="boolean")halt();if(part?.kind!==BOOL)return[part];const fits=part.shape.every((n,k)=>n===a.shape[axis-part.shape.length+k]);return fits?nonzero(part):fail("IndexError");});};
const isPlainPart=(part)=>typeof part==="number"||part instanceof Slice;
const located=(a,key)=>{if(key===ELLIPSIS)return new NdArray(a.data,a.shape,a.kind,stridesOf(a),a.offset);if(Number.isInteger(key)&&a.shape.length)return rowOf(a,key);if(key instanceof Slice&&a.shape.length===1){const{first,step,count}=key.within(a.size);const stride=a.strides?a.strides[0]:1;return new NdArray(a.data,[count],a.kind,[step*stride],a.offset+first*stride);}
if(key?.kind===BOOL&&!a.strides&&a.shape.length&&sameShape(key.shape,a.shape)){const places=placesOfTruths(key);return{shape:[places.length],places};}
if(key?.kind===INT&&a.shape.length===1){const[indices,stride,places]=[valuesOf(key),stridesOf(a)[0],[]];spend(key.size);for(let k=0;k<key.size;k++)places.push(a.offset+inside(indices[k],a.size)*stride);return{shape:key.shape,places};}
const isPlain=key?.isTuple&&key.length===a.shape.length&&key.every(isPlainPart);return locatedBy(a,isPlain?key:spelledOut(a,key));};
const locatedBy=(a,parts)=>{const own=stridesOf(a);const fancy=parts.some((part)=>part instanceof NdArray);const shape=[];const strides=[];const picks=[];let{offset}=a;for(let position=0,axis=0;position<parts.length;position++){const part=parts[position];const length=part===null?1:a.shape[axis];const stride=part===null?0:own[axis++];if(part===null||part instanceof Slice){const{first,step,count}=part?.within(length)??{first:0,step:0,count:1};offset+=first*stride;shape.push(count);strides.push(step*stride);}else if(fancy)picks.push({indices:asArray(part),length,stride,position});else offset+=inside(indexOf(part),length)*stride;}
if(!fancy)return new NdArray(a.data,shape,a.kind,strides,offset);return pickedFrom(shape,strides,offset,picks);};
const pickedFrom=(shape,strides,offset,picks)=>{const picked=picks.map(({indices})=>indices.shape).reduce(jointShape);const steps=new Array(sizeOf(picked)).fill(0);for(const{indices,length,stride}of picks){if(indices.kind!==INT&&indices.size)fail("IndexError");spread(indices,picked,INT).forEach((index,k)=>{steps[k]+=inside(index,length)*stride;});}
const at=picks.at(-1).position-picks[0].position<picks.length?picks[0].position:0;const inner=placesOf(shape.slice(at),strides.slice(at),0);const places=[];spend(sizeOf(shape)*steps.length);for(const outer of placesOf(shape.slice(0,at),strides.slice(0,at),offset)){for(const step of steps)for(const rest of inner)places.push(outer+step+rest);}
return{shape:shape.toSpliced(at,0,...picked),places};};
const placeOf=({shape,strides,offset},key)=>{if(Number.isInteger(bare(key))){return shape.length===1?offset+inside(key,shape[0])*(strides?strides[0]:1):-1;}
if(!key?.isTuple||key.length!==shape.length)return-1;let place=0;for(let axis=0;axis<key.length;axis++){if(!Number.isInteger(bare(key[axis])))return-1;const index=inside(key[axis],shape[axis]);place=strides?place+index*strides[axis]:place*shape[axis]+index;}
return offset+place;};
const rowOf=(a,index)=>{const{shape,strides}=a;const at=inside(index,shape[0]);if(shape.length===2&&!strides)
return new NdArray(a.data,[shape[1]],a.kind,[1],at*shape[1]);const own=stridesOf(a);return new NdArray(a.data,shape.slice(1),a.kind,own.slice(1),a.offset+at*own[0]);};
const entryAt=({data,kind},place)=>kind<COMPLEX?entryOf(data[place],kind):data[place];
const fitsAmong=(data,word)=>{data.width??=data.reduce((most,other)=>Math.max(most,other.length),0);return stored(word,WORDS).length<=data.width?word:halt();};
const setEntry=({data,kind},place,value)=>{if(kind<COMPLEX)data[place]=stored(value,kind);else data[place]=kind===COMPLEX?complexOf(value):fitsAmong(data,value);};
const arrayItem=(a,key)=>{const place=placeOf(a,key);if(place>=0)return entryAt(a,place);const found=located(a,key);if(found instanceof NdArray)return found;return result(gathered(a.data,found.places,a.kind),found.shape,a.kind);};
const setArrayItem=(a,key,value)=>{const place=placeOf(a,key);if(place>=0)setEntry(a,place,value);else setEntries(a,located(a,key),converted(asArray(value),a.kind));};
const setEntries=(a,target,given)=>{const source=fitting(given.data===a.data?copied(given):given,target.shape);if(a.kind===WORDS)for(const word of valuesOf(source))fitsAmong(a.data,word);if(target instanceof NdArray)copyInto(target,source);else{const values=spread(source,target.shape,a.kind);for(let k=0;k<values.length;k++)a.data[target.places[k]]=values[k];}};
const sliceOf=(items,key)=>{const{first,step,count}=key.within(items.length);spend(count);if(step===1)return items.slice(first,first+count);return placesOf([count],[step],first).map((place)=>items[place]);};
const item=(whole,key)=>{if(!isSmall(key)||key<0)return anyItem(whole,key);if(Array.isArray(whole)&&key<whole.length)return whole[key];const isLine=whole instanceof NdArray&&!whole.strides&&whole.shape.length===1;return isLine&&key<whole.size?entryAt(whole,key):anyItem(whole,key);};
const anyItem=(whole,key)=>{if(whole instanceof NdArray)return arrayItem(whole,key);if(Array.isArray(whole)){if(!(key instanceof Slice))return whole[inside(indexOf(key),whole.length)];return whole.isTuple?tuple(sliceOf(whole,key)):sliceOf(whole,key);}
if(typeof whole==="string")return[item([...whole],key)].flat().join("");if(whole instanceof Dict)return whole.get(key)??(whole.has(key)?null:whole.missing(key));return whole instanceof Range?item([...iterate(whole)],key):whole.$__getitem__(key);};
const setItem=(value,whole,key)=>{if(Array.isArray(whole)&&isSmall(key)&&!whole.isTuple)
whole[inside(key,whole.length)]=value;else setAnyItem(value,whole,key);};
const setAnyItem=(value,whole,key)=>{if(whole instanceof NdArray)setArrayItem(whole,key,value);else if(whole instanceof Dict)whole.set(key,value);else if(!Array.isArray(whole))whole.$__setitem__(key,value);else if(whole.isTuple)fail("TypeError");else if(!(key instanceof Slice))whole[inside(indexOf(key),whole.length)]=value;else{const[{first,step,count},items]=[key.within(whole.length),[...iterate(value)]];if(step===1)whole.splice(first,count,...items);else if(items.length!==count)fail("ValueError");else for(let k=0;k<count;k++)whole[first+k*step]=items[k];}};
const host={};
const KINDS=["bool","int","float"];
const forHost=(x)=>(typeof bare(x)==="bigint"?{n:bare(x),d:1n}:real(x));
const formatted=(x,spec="")=>{const rank=rankOf(x);if(rank<=FLOAT)return host.asPython(forHost(x),spec,KINDS[rank]);if(x instanceof NdArray&&!x.shape.length)
return formatted(entryOf(valuesOf(x)[0],x.kind),spec);if(rank===COMPLEX){const part=(value,sign)=>formatted(asFloat(value),sign+spec).replace(spec?/$^/:/\.0$/,"");if(!spec&&Object.is(x.re,0))return`${part(x.im, "")}j`;const both=`${part(x.re, "")}${part(x.im, "+")}j`;return spec?both:`(${both})`;}
const[,fill=" ",side,width,most]=/^(?:(.)?([<>^]))?(\d*)(?:\.(\d+))?s?$/su.exec(spec)??halt();const letters=[...(typeof x==="string"?x:(x?.$__str__?.()??repr(x)))].slice(0,most);const room=Math.max(Number(width)-letters.length,0);const before={">":room,"^":room>>1}[side]??0;return fill.repeat(before)+letters.join("")+fill.repeat(room-before);};
const text=(x)=>(typeof x==="string"?x:formatted(x));
const repr=(x)=>{if(x===null)return"None";if(rankOf(x)<=COMPLEX)return formatted(x);if(typeof x==="string"){const quote=x.includes("'")&&!x.includes('"')?'"':"'";const escaped=JSON.stringify(x).slice(1,-1).replaceAll('\\"','"');return quote+escaped.replaceAll(quote,`\\${quote}`)+quote;}
if(Array.isArray(x)){const inner=x.map(repr).join(", ");return x.isTuple?`(${inner}${x.length === 1 ? "," : ""})`:`[${inner}]`;}
if(!(x instanceof Dict)||x instanceof PySet)return x.$__repr__?.()??halt();return`{${pairsOf(x)
    .map((pair) => pair.map(repr).join(": "))
    .join(", ")}}`;};
const percent=(template,values)=>{const rest=values?.isTuple?[...values]:[values];return template.replace(/%(-?)([+ ]?0?\d*(?:\.\d+)?)(.)/g,(_,left,spec,letter)=>{if(letter==="%")return"%";const[value,side]=[rest.shift(),left?"<":""];if("sr".includes(letter))
return formatted(letter==="s"?text(value):repr(value),(side||">")+spec);if("di".includes(letter))return formatted(toWhole(Math.trunc)(value),`${side}${spec}d`);return"efgEG".includes(letter)?formatted(value,side+spec+letter):halt();});};
const sameKind=(items,like)=>(like.isTuple?tuple(items):items);
const repeated=(items,times)=>{const count=Math.max(indexOf(times),0);spend(count*items.length);if(typeof items==="string")return items.repeat(count);let made=items;while(made.length<count*items.length)made=made.concat(made);return sameKind(made.slice(0,count*items.length),items);};
const setRule=(keep)=>(a,b)=>a instanceof PySet&&b instanceof PySet?new PySet([...pairsOf(a),...pairsOf(b)].filter(([key])=>keep(a.has(key),b.has(key)))):undefined;
const bigFloor=(a,b)=>a/b-BigInt(a%b!==0n&&a<0n!==b<0n);
const ADD={name:"add",loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]+b[q];},identity:0,real:(a,b)=>a+b,big:(a,b)=>a+b,complex:(a,b)=>new Complex(a.re+b.re,a.im+b.im),truths:(a,b)=>a|b,other:(a,b)=>{if(typeof a!==typeof b||!(typeof a==="string"||(Array.isArray(a)&&a.isTuple===b.isTuple)))
return;spend(a.length+b.length);return typeof a==="string"?a+b:sameKind([...a,...b],a);},};
const SUBTRACT={name:"sub",loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]-b[q];},real:(a,b)=>a-b,big:(a,b)=>a-b,complex:(a,b)=>new Complex(a.re-b.re,a.im-b.im),other:setRule((_,second)=>!second),};
const MULTIPLY={name:"mul",loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]*b[q];},identity:1,real:(a,b)=>a*b,big:(a,b)=>a*b,complex:complexProduct,truths:(a,b)=>a&b,other:(a,b)=>{const[items,times]=rankOf(a)<=INT?[b,a]:[a,b];return Array.isArray(items)||typeof items==="string"?repeated(items,times):undefined;},};
const DIVIDE={name:"truediv",loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]/b[q];},least:FLOAT,real:(a,b)=>a/b,big:(a,b)=>{const excess=(x)=>Math.max(x.toString(2).length-900,0);const[up,down]=[excess(a),excess(b)];return(Number(a>>BigInt(up))/Number(b>>BigInt(down)))*2**(up-down);},complex:complexQuotient,};
const FLOOR_DIVIDE={name:"floordiv",real:floorQuotient,big:bigFloor};
const MODULO={name:"mod",real:remainder,big:(a,b)=>a-b*bigFloor(a,b),other:(a,b)=>(typeof a==="string"?percent(a,b):undefined),};
const POWER={name:"pow",loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=POWER.real(a[p],b[q]);},real:(a,b)=>(b===2?a*a:a===1?1:a**b),big:(a,b)=>{spend(Number(b)*a.toString(16).length);return a**b;},complex:complexPower,};
const LEAST={loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=Math.min(a[p],b[q]);},};
const MOST={loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=Math.max(a[p],b[q]);},};
const needWary=()=>{machine.doubted=!machine.wary;if(machine.doubted)halt();};
const isInt64=(x)=>typeof x!=="bigint"||BigInt.asIntN(64,x)===x;
const onBig=(op,a,b)=>{const found=op.big(a,b);if(!machine.wary&&![a,b,found].every(isInt64))needWary();return op.least?asFloat(found):asInt(found);};
const onIntegers=(op,a,b)=>{if(op===POWER?b<0:!b&&(op===MODULO||op===FLOOR_DIVIDE)){needWary();return asFloat(op.real(real(a),real(b)));}
if(typeof a!=="bigint"&&typeof b!=="bigint"){const found=op.real(+a,+b);if(op.least)return asFloat(found);if(Math.abs(found)<(op===POWER?2**40:2**53))
return(op===POWER?Math.round(found):found)+0;}
spend(20);return onBig(op,BigInt(a),BigInt(b));};
const isNumpys=(x)=>x instanceof Int64||(machine.numpysTruths&&typeof x==="boolean");
const onInt64=(op,a,b)=>{spend(10);if(op.least)return onIntegers(op,a,b);if(!isInt64(a)||!isInt64(b))fail("OverflowError");if(op===POWER&&b<0)fail("ValueError");const found=!b&&(op===MODULO||op===FLOOR_DIVIDE)?0:onIntegers(op,a,b);return new Int64(typeof found==="bigint"?asInt(BigInt.asIntN(64,found)):found);};
const guarded=(x)=>(x instanceof NdArray?located(x,ELLIPSIS):x);
const overloaded=(name,a,b)=>guarded(a?.[`$__${name}__`]?.(b)??b?.[`$__r${name}__`]?.(a)??fail("TypeError"));
const operate=(op,a,b,spare)=>a instanceof NdArray||(b instanceof NdArray&&(typeof a==="number"||!a?.classes))?onArrays(op,a,b,spare):onOthers(op,a,b);
const onOthers=(op,a,b)=>{if(typeof a==="bigint"&&typeof b==="bigint"&&op!==POWER)return onBig(op,a,b);const rank=Math.max(rankOf(a),rankOf(b));if(rank===FLOAT)return asFloat(op.real(real(a),real(b)));if(rank===BOOL&&op.truths===op.big)return op.big(a,b)!==0;if(rank<=INT&&machine.wary&&(isNumpys(a)||isNumpys(b)))
return onInt64(op,bare(a),bare(b));if(rank<=INT)return onIntegers(op,a,b);if(rank===COMPLEX)return(op.complex??halt)(complexOf(a),complexOf(b));return op.other?.(a,b)??overloaded(op.name,a,b);};
const onArrays=(op,x,y,spare)=>{const a=x instanceof NdArray?x:y instanceof NdArray?briefly(x):asArray(x);const b=y instanceof NdArray?y:briefly(y);const kind=Math.max(a.kind,b.kind);if(kind===FLOAT&&op.loop)return combined(a,b,op.loop,FLOAT,spare);return onKind(op,a,b,Math.max(kind,op.least??(op.truths?BOOL:INT)),spare);};
const onKind=(op,a,b,kind,spare)=>{if(kind>=COMPLEX){const loop=loopOf((kind===COMPLEX&&op.complex)||halt);return combined(converted(a,kind),converted(b,kind),loop,kind);}
let rule=kind===BOOL?op.truths:op.loop?null:op.real;if(kind===INT&&op===POWER)
rule=(p,q)=>(q<0?fail("ValueError"):Math.round(p**q));if(kind===INT&&(op===MODULO||op===FLOOR_DIVIDE))rule=(p,q)=>q&&op.real(p,q);return combined(a,b,rule?loopOf(rule):op.loop,kind,spare);};
const add=(a,b,spare)=>{if(typeof a!=="number"||typeof b!=="number")return operate(ADD,a,b,spare);const sum=a+b;return Math.floor(sum)!==sum||((a|0)===a&&(b|0)===b)?sum:operate(ADD,a,b);};
const subtract=(a,b,spare)=>{if(typeof a!=="number"||typeof b!=="number")return operate(SUBTRACT,a,b,spare);const rest=a-b;return Math.floor(rest)!==rest||((a|0)===a&&(b|0)===b)?rest:operate(SUBTRACT,a,b);};
const multiply=(a,b,spare)=>{if(typeof a!=="number"||typeof b!=="number")return operate(MULTIPLY,a,b,spare);const product=a*b;if(Math.floor(product)!==product)return product;return(a|0)===a&&(b|0)===b&&Math.abs(product)<2**53?product+0:operate(MULTIPLY,a,b);};
const divide=(a,b,spare)=>typeof a==="number"&&typeof b==="number"?asFloat(a/b):operate(DIVIDE,a,b,spare);
const dividesPlainly=(a,b)=>Number.isInteger(a)&&Number.isInteger(b)&&b>0&&Math.abs(a)+b<2**53;
const modulo=(a,b)=>isSmall(a)&&isSmall(b)&&a>=0&&b>0?(a%b)|0:wideRemainder(a,b);
const wideRemainder=(a,b)=>dividesPlainly(a,b)?a-Math.floor(a/b)*b:operate(MODULO,a,b);
const divisor=(b)=>machine.trying&&rankOf(b)<OTHER&&!truth(b)?fail("ZeroDivisionError"):b;
const updated=(a,made)=>{if(typeof a!=="object"||a===null)return made;if(a instanceof NdArray){if(asArray(made).kind>a.kind)fail("TypeError");setArrayItem(a,ELLIPSIS,made);}else if(a instanceof Dict)a.entries=made.entries;else if(Array.isArray(a)&&!a.isTuple)a.splice(0,a.length,...made);else return made;return a;};
const addInPlace=(a,b,spare)=>{if(!Array.isArray(a)||a.isTuple)return updated(a,add(a,b,spare));for(const entry of[...iterate(b)])a.push(entry);return a;};
const negative=(a)=>typeof a==="number"?0-a:(guarded(a.$__neg__?.())??(a.kind===BOOL?fail("TypeError"):multiply(a,-1)));
const invert=(a)=>rankOf(a)===BOOL||a.kind===BOOL?equal(a,false):subtract(-1,a);
const absoluteEntries=(x)=>ufunc(x,dropSigns,modulus,null,FLOAT);
const dropSigns=(data)=>{for(let k=0;k<data.length;k++)data[k]=Math.abs(data[k]);};
const absolute=(a)=>{if(typeof a==="number")return Math.abs(a);if(a instanceof Complex)return asFloat(modulus(a));return rankOf(a)<=INT?multiply(a,a<0?-1:1):(a.$__abs__?.()??absoluteEntries(a));};
const realDot=(count,a,p,b,q)=>{let sum=0;for(let k=0;k<count;k++)sum+=a[p+k]*b[q+k];return sum;};
const complexDot=(count,a,p,b,q)=>{let sum=new Complex(0,0);for(let k=0;k<count;k++)sum=ADD.complex(sum,complexProduct(a[p+k],b[q+k]));return sum;};
const matrixProduct=(x,y)=>{if(x.$__matmul__)return x.$__matmul__(y);const a=asArray(x);const b=asArray(y);const count=a.shape.at(-1);const kind=Math.max(a.kind,b.kind,INT);if(b.shape.length>2)halt();if(!count||count!==b.shape[0])fail("ValueError");const left=valuesAs(a,kind);const right=valuesAs(b.shape.length>1?transposed(b):b,kind);const dot=kind===COMPLEX?complexDot:realDot;spend((a.size*b.size)/count);const data=roomFor(((a.size/count)*b.size)/count,kind);for(let p=0,k=0;p<a.size;p+=count){for(let q=0;q<b.size;q+=count)data[k++]=dot(count,left,p,right,q);}
if(kind===INT)allSafe(data);const shape=a.shape.slice(0,-1);if(b.shape.length>1)shape.push(b.shape[1]);return result(data,shape,kind);};
const strict=(rule)=>(x,y)=>{const found=y===undefined?rule(real(x)):rule(real(x),real(y));if(Number.isFinite(found)||!Number.isFinite(real(x)))return asFloat(found);return fail(found===Infinity||real(x)<-1?Number.isNaN(found)?"ValueError":"OverflowError":"ValueError",);};
const toWhole=(rounding)=>(x=0)=>{if(rankOf(x)<=INT)return typeof x==="boolean"?+x:bare(x);if(typeof x==="string")
return/^\s*[-+]?\d+\s*$/.test(x)?asInt(BigInt(x.replace("+",""))):fail("ValueError");const found=rounding(real(x));if(isExact(found))return found+0;return Number.isFinite(found)?BigInt(found):fail(Number.isNaN(found)?"ValueError":"OverflowError");};
const plainly=(x)=>(typeof bare(x)==="bigint"?bare(x):real(x));
const compared=(x,y,loop,rule)=>{const a=x instanceof NdArray?x:briefly(x);const b=y instanceof NdArray?y:briefly(y);const kind=Math.max(a.kind,b.kind);if(kind<COMPLEX)return combined(a,b,loop,BOOL);const ofObjects=loopOf((p,q)=>+rule(p,q));return combined(converted(a,kind),converted(b,kind),ofObjects,BOOL);};
const compare=(order,a,b)=>{const{test,name,loop}=order;if(Math.max(rankOf(a),rankOf(b))<=FLOAT)return test(plainly(a),plainly(b));if(a instanceof NdArray||b instanceof NdArray)return compared(a,b,loop,test);if(typeof a==="string"&&typeof b==="string")return test(a,b);if(Array.isArray(a)&&Array.isArray(b)){const k=a.findIndex((entry,at)=>at<b.length&&!truth(equal(entry,b[at])));return k<0?test(a.length,b.length):compare(order,a[k],b[k]);}
if(a instanceof PySet)
return test(a.entries.size,b.entries.size)&&pairsOf(a).every(([key])=>b.has(key));return a?.[`$__l${name}__`]?.(b)??b?.[`$__g${name}__`]?.(a)??fail("TypeError");};
const LESS={name:"t",test:(a,b)=>a<b,loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]<b[q]?1:0;},};
const AT_MOST={name:"e",test:(a,b)=>a<=b,loop:(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]<=b[q]?1:0;},};
const markEqual=(made,k,end,a,p,i,b,q,j)=>{for(;k<end;k++,p+=i,q+=j)made[k]=a[p]===b[q]?1:0;};
const less=(a,b)=>typeof a==="number"&&typeof b==="number"?a<b:compare(LESS,a,b);
const atMost=(a,b)=>typeof a==="number"&&typeof b==="number"?a<=b:compare(AT_MOST,a,b);
const greater=(a,b)=>less(b,a);
const atLeast=(a,b)=>atMost(b,a);
const equalComplex=(a,b)=>a.re===b.re&&a.im===b.im;
const equal=(a,b)=>typeof a==="number"&&typeof b==="number"?a===b:alike(a,b);
const alike=(a,b)=>{if(typeof a==="string"&&typeof b==="string")return a===b;const rank=Math.max(rankOf(a),rankOf(b));if(rank<=FLOAT)return plainly(a)<=plainly(b)&&plainly(a)>=plainly(b);if(rank===COMPLEX)return equalComplex(complexOf(a),complexOf(b));if(a instanceof NdArray||b instanceof NdArray)return compared(a,b,markEqual,alike);if(Array.isArray(a)&&Array.isArray(b)){return(a.isTuple===b.isTuple&&a.length===b.length&&a.every((x,k)=>x===b[k]||truth(equal(x,b[k]))));}
if(a instanceof Dict&&b instanceof Dict){const shared=pairsOf(a).every(([key,value])=>b.has(key)&&truth(equal(value,b.get(key))),);return shared&&a.entries.size===b.entries.size;}
return a?.$__eq__?.(b)??b?.$__eq__?.(a)??a===b;};
const unequal=(a,b)=>{const same=equal(a,b);return typeof same==="boolean"?!same:invert(same);};
const sortedBy=(items,keys,reverse)=>{spend(10*items.length);const before=(p,q)=>truth(reverse?less(keys[q],keys[p]):less(keys[p],keys[q]));const order=items.map((_,k)=>k).sort((p,q)=>(before(p,q)?-1:+before(q,p)));return order.map((k)=>items[k]);};
const define=(body,names,positional,takesMore)=>{const withKeywords=(args,keywords)=>{const given=args.slice(0,positional);const extra=takesMore&&new Dict();for(let k=0;k<keywords.length;k++){const at=names.indexOf(keywords[k][0]);if(at>=0)given[at]=keywords[k][1];else(extra||halt()).set(...keywords[k]);}
if(positional===undefined)return body(...given);given[names.length]=tuple(args.slice(positional));given[names.length+1]=extra;return body(...given);};const plain=positional===undefined?body:(...args)=>withKeywords(args,[]);plain.withKeywords=withKeywords;plain.names=names;return plain;};
const callable=(f)=>(typeof f==="function"?f:bound(f,f.$__call__));
const callWith=(f,args,keywords)=>keywords.length?callable(f).withKeywords(args,keywords):callable(f)(...args);
const invoke=(owner,found,args,keywords)=>found?.unbound?callWith(found.unbound,[owner,...args],keywords):callWith(found??halt(),args,keywords);
const bound=(owner,{unbound})=>Object.assign((...args)=>unbound(owner,...args),{withKeywords:(args,keywords)=>callWith(unbound,[owner,...args],keywords),});
const attribute=(owner,found)=>{if(typeof found==="function"&&found.unbound)return bound(owner,found);return found===undefined?halt():found;};
const addMethod=(kind,name,unbound)=>{function method(...args){return unbound(this,...args);}
Object.defineProperty(kind.prototype,name,{value:Object.assign(method,{unbound}),writable:true,configurable:true,});};
const addProperty=(kind,name,get,set)=>Object.defineProperty(kind.prototype,name,{get(){return get(this);},set(value){set(this,value);},configurable:true,});
const type=(make,holds,kind)=>Object.assign(make,{holds,kind});
const boolType=type((x=false)=>truth(x),(x)=>rankOf(x)===BOOL,BOOL,);
const intType=type(toWhole(Math.trunc),(x)=>rankOf(x)<=INT,INT);
const parsedFloat=(words)=>{const special={inf:Infinity,"-inf":-Infinity,nan:NaN}[words.trim().toLowerCase()];if(typeof special==="number")return special;return/^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(words)?Number(words):fail("ValueError");};
const floatType=type((x=0)=>asFloat(typeof x==="string"?parsedFloat(x):real(x)),(x)=>rankOf(x)===FLOAT,FLOAT,);
const complexType=type((re=0,im)=>(im===undefined?complexOf(re):new Complex(real(re),real(im))),(x)=>rankOf(x)===COMPLEX,COMPLEX,);
const strType=type((x="")=>text(x),(x)=>typeof x==="string",WORDS,);
const listType=type((x)=>listOf(x),(x)=>Array.isArray(x)&&!x.isTuple,);
const tupleType=type((x)=>tuple(listOf(x)),(x)=>x?.isTuple===true,);
const sliceType=type((a,b,c=null)=>(b===undefined?new Slice(null,a,c):new Slice(a,b,c)),(x)=>x instanceof Slice,);
const arrayType=type(()=>halt(),(x)=>x instanceof NdArray,);
const isInstance=(x,kinds)=>Array.isArray(kinds)?kinds.some((kind)=>isInstance(x,kind)):kinds.holds(x);
const dtypeOf=(a)=>[boolType,intType,floatType,complexType,strType][a.kind];
const visit={controls:[],printed:"",strokes:[],variant:null};
const begin=(...controls)=>{Object.assign(machine,{fuel:BUDGET,trying:0});Object.assign(visit,{controls,printed:""});};
const untilDoubted=(functions,makeWary)=>{let wary;return functions.map((run,k)=>(controls)=>{if(!wary){const found=run(controls);if(!machine.doubted)return found;wary=makeWary();}
return wary[k](controls);});};
const sliderValue=()=>{const[{shape,data},kind]=visit.controls.shift();if(shape.length)return Object.assign(asArray(data),{shape,kind});if(kind<INT)return Boolean(data[0]);return kind===INT?data[0]:asFloat(data[0]);};
const choiceValue=(options)=>pairsOf(options)[visit.controls.shift()[0].data[0]][1];
const contentsOf=(value)=>{const[found,met]=[[],new Set([value])];for(const holder of met){const parts=Array.isArray(holder)?holder:holder instanceof Map?[...holder.values()]:Object.values(holder);found.push(parts.slice());for(const part of parts)if(part&&typeof part==="object")met.add(part);}
return{found,met};};
class Memory{constructor(){this.functions=new WeakSet();}
holds(controls){const[before,now]=[this.controls,controls.map(({data})=>data).join()];this.controls=now;if(before!==now||!this.contents)return false;return contentsOf(this.values).found.every((parts,k)=>{const old=this.contents[k];return parts.length===old?.length&&parts.every((part,j)=>Object.is(part,old[j]));});}
keep(values){const{found,met}=contentsOf(values);const functions=found.flatMap((parts)=>parts.filter((x)=>typeof x==="function"));const sealed=[...met].some((x)=>x.next)||functions.some((x)=>!this.functions.has(x));for(const each of functions)this.functions.add(each);this.values=values;this.contents=sealed?null:found;}}
const words=(x)=>({shape:[],data:[x]});
const handed=(x,lengths,kind=FLOAT)=>{if(typeof x==="string"||typeof bare(x)==="bigint")
return words(typeof x==="string"?x:forHost(x));const a=asArray(x);const fits=a.shape.length===lengths.length&&lengths.every((n,k)=>(n??a.shape[k])===a.shape[k]);return fits&&(a.kind<=kind||!a.size)?{shape:a.shape,data:valuesOf(a).slice()}:halt();};
Object.assign(host,given);machine.wary=wary;
const k5=new NdArray(Array.from({length:30},(_,k)=>k<29?k*0.1724137931034483+(-2.5):2.5),[30, 1],2);
const k6=new NdArray([0.61,0.42,0.12,-0.3,-0.32,-0.59,-0.86,2.2,-0.96,2.4,-0.92,-0.73,-0.68,-0.39,-0.18,0.19,0.38,0.57,0.71,0.89,0.99,0.97,-2.3,0.91,0.36,0.22,0.15,-0.13,-0.32,-0.55],[30],2);
const k4=tuple([k5,k6]);
const k3=["outliers",k4];
const k9=new NdArray(Array.from({length:30},(_,k)=>k<29?k*0.1724137931034483+(-2.5):2.5),[30, 1],2);
const k10=new NdArray([0.61,0.42,0.12,-0.3,-0.32,-0.59,-0.86,-0.87,-0.96,-0.96,-0.92,-0.73,-0.68,-0.39,-0.18,0.19,0.38,0.57,0.71,0.89,0.99,0.97,1.06,0.91,0.36,0.22,0.15,-0.13,-0.32,-0.55],[30],2);
const k8=tuple([k9,k10]);
const k7=["clean",k8];
const k2=[k3,k7];
const k1=new Dict(k2);
const k11=[0];
const k12=define(k12body,["tup"]);
const k13=define(k13body,["arr","values","axis"]);
const k14=new NdArray(Array.from({length:100},(_,k)=>k<99?k*0.050505050505050504+(-2.5):2.5),[100, 1],2);
const k15=new NdArray([0.59,0.46,0.4,0.13,0.48,0.34,0.12,0.16,0.03,-0.13,-0.05,-0.25,-0.33,-0.45,-0.39,-0.51,-0.51,-0.69,-0.67,-0.83,-0.7,-0.81,-0.84,-0.87,-1.04,-0.88,-0.77,-1.15,-1.17,-1.15,-0.91,-0.97,-0.86,-0.88,-0.9,-0.86,-0.87,-0.72,-0.88,-0.76,-0.63,-0.42,-0.61,-0.58,-0.46,-0.24,-0.29,-0.06,-0.3,0.07,0.14,-0.03,0.2,0.38,0.34,0.5,0.71,0.57,0.57,0.58,0.78,0.75,0.79,0.84,0.96,0.82,0.8,0.73,1.11,1,1.15,1,0.92,1.03,0.95,0.81,0.82,1.05,0.87,0.83,0.71,0.62,0.72,0.56,0.43,0.42,0.28,0.32,0.34,0.07,0.22,-0.07,-0.06,-0.24,-0.25,-0.3,-0.42,-0.51,-0.58,-0.65],[100],2);
const k16=define(k16body,["output","y"]);
const k17=define(k17body,["output","y"]);
const k18=define(k18body,["output","y"]);
const k19=define(k19body,["x","y","loss","rate","width"]);
const k20=define(k20body,["history","x","y","loss"]);
const k21=new NdArray(Array.from({length:109},(_,k)=>k<108?k*0.05+(-2.7):2.7),[109, 1],2);
const k22=define(k22body,["weights","x"]);
const k23=define(k23body,["a","axis","keepdims"]);
const k24=absolute;
const k25=define(asArray,["a","dtype"]);
const k26=define(k26body,["a","axis","keepdims"]);
const k27=define(k27body,["a","axis"]);
function k23body(_a,_axis=null,_keepdims=false){let t1,t2,t3;spend(4);_a=k25(_a);return ((t1=k26(_a,_axis,_keepdims)),(t2=k27(_a,_axis)),t3=(raw(t1)/raw(t2)),t3-Math.floor(t3)>0?t3:divide(t1,t2));}
const k28=isInstance;
const k29=tupleType;
const k30=define(k30body,["iterable","start"]);
const k31=shapeOf;
const k32=define(x=>asArray(x).size,["a"]);
function k27body(_a,_axis){spend(4);if(truth(k28(_axis,k29))){return k30((function(items){let _k;const made=[];for(const x of iterate(items)){spend(1);_k=x;made.push(item(k31(_a),_k));}return made})(_axis));}return (truth((_axis===null))?k32(_a):item(k31(_a),_axis));}
const k33=define(k33body,["function","iterable","initial"]);
function k30body(_iterable,_start=1){spend(4);return k33(define(function (_a,_b){let t1;spend(4);return (t1=(raw(_a)*raw(_b)),t1-Math.floor(t1)>0?t1:multiply(_a,_b));},["a","b"]),_iterable,_start);}
const k34=tuple(["missing"]);
function k33body(_function,_iterable,_initial=k34){let _item;spend(4);for(const x of iterate(_iterable)){_item=x;spend(1);_initial=(truth((_initial===k34))?_item:callable(_function)(_initial,_item));}return _initial;}
const k35=define(k35body,["fold","a","axis","keepdims"]);
const k36=define(reducer(ADD),["array","axis"]);
function k26body(_a,_axis=null,_keepdims=false){spend(4);return k35(k36,_a,_axis,_keepdims);}
const k37=define(reshaped,["a","shape"]);
const k38=axesOf;
addProperty(NdArray,"$ndim",k38);
addProperty(Number,"$ndim",k38);
addProperty(Whole,"$ndim",k38);
addProperty(Int64,"$ndim",k38);
addProperty(Complex,"$ndim",k38);
addProperty(Boolean,"$ndim",k38);
const k39=define(k39body,["iterable","key","reverse"]);
const k40=define(k40body,["a","axis"]);
function k35body(_fold,_a,_axis,_keepdims){let _one,_result;spend(4);_a=k25(_a);if(truth((_axis===null))){_result=callable(_fold)(_a,null);return (truth(_keepdims)?k37(_result,multiply(tuple([1]),attribute(_a,(_a).$ndim))):_result);}for(const x of iterate((truth(k28(_axis,k29))?k39((function(items){let _k;const made=[];for(const x of iterate(items)){spend(1);_k=x;made.push(modulo(_k,attribute(_a,(_a).$ndim)));}return made})(_axis),undefined,true):[_axis]))){_one=x;spend(1);_a=(truth(_keepdims)?k40(callable(_fold)(_a,_one),_one):callable(_fold)(_a,_one));}return _a;}
const k41=define(k41body,["axis","key"]);
function k40body(_a,_axis){spend(4);return item(k25(_a),k41(_axis,null));}
const k42=sliceType;
const k43=arrayType;
function k41body(_axis,_key){let _whole,t1,t2;spend(4);if(truth(equal(_axis,0))){return (truth(k28(_key,tuple([k42,k43])))?_key:tuple([_key]));}_whole=k42(null);return ((t1=raw(_axis)-0,t1-t1===0?t1>=0:truth(atLeast(_axis,0)))?add(multiply(tuple([_whole]),_axis),tuple([_key])):add(tuple([ELLIPSIS,_key]),multiply(tuple([_whole]),(t2=((-1)-raw(_axis)),t2-Math.floor(t2)>0?t2:isSmall(_axis)?t2+0:subtract((-1),_axis,1)))));}
const k44=listType;
const k45=sortedBy;
const k46=boolType;
function k39body(_iterable,_key=null,_reverse=false){let _items;spend(4);_items=k44(_iterable);return k45(_items,(truth((_key===null))?_items:(function(items){let _item;const made=[];for(const x of iterate(items)){spend(1);_item=x;made.push(callable(_key)(_item));}return made})(_items)),k46(_reverse));}
const k47=define(k47body,["weights","x"]);
function k22body(_weights,_x){spend(4);return item(k47(_weights,_x),1);}
const k48=(loop=>x=>typeof x==="number"?asFloat(Math.tanh(x)):ufunc(x,loop))(d=>{for(let k=0;k<d.length;k++)d[k]=Math.tanh(d[k])});
function k47body(_weights,_x){let _b,_c,_hidden,_v,_w,t1,t2,t3,t4,t5;spend(4);t1=unpack(_weights,4),_w=t1[0],_b=t1[1],_v=t1[2],_c=t1[3];_hidden=k48(((t2=matrixProduct(_x,_w)),t3=(raw(t2)+raw(_b)),t3-Math.floor(t3)>0?t3:isSmall(t2)&&isSmall(_b)?t3+0:add(t2,_b)));return tuple([_hidden,((t4=matrixProduct(_hidden,_v)),t5=(raw(t4)+raw(_c)),t5-Math.floor(t5)>0?t5:isSmall(t4)&&isSmall(_c)?t5+0:add(t4,_c))]);}
const k49=define(newArray,["object","dtype"]);
addMethod(NdArray,"$mean",k23);
addMethod(Number,"$mean",k23);
addMethod(Whole,"$mean",k23);
addMethod(Int64,"$mean",k23);
addMethod(Complex,"$mean",k23);
addMethod(Boolean,"$mean",k23);
function k20body(_history,_x,_y,_loss){spend(4);return k49((function(items){let _weights;const made=[];for(const x of iterate(items)){spend(1);_weights=x;made.push((item(callable(_loss)(k22(_weights,_x),_y),0)).$mean());}return made})(_history));}
const k50=new NdArray([0.1257302210933933,-0.1321048632913019,0.6404226504432821,0.10490011715303971,-0.535669373161111,0.36159505490948474,1.3040000451301372,0.9470809631292422,-0.7037352358069926,-1.2654214710460525,-0.6232744625373522,0.0413259793472436,-2.3250307746388343,-0.21879166393254573,-1.2459109472530652,-0.7322673547034516,-0.5442589828573099,-0.31630015636915454,0.4116305363741328,1.0425133694426776,-0.12853466294403426,1.3664634705496859,-0.6651946734866135,0.3515100700930197,0.9034701816518086,0.09401229776087457,-0.7434992493538084,-0.9217253762584194,-0.45772582566733916,0.2201951234700494,-1.009618183538736,-0.20917557487171307,-0.15922500991447772,0.5408455846858077,0.2146591225063409,0.3553727090399214,-0.6538286094183394,-0.12961363369276946,0.7839754700613295,1.4934311452207607,-1.2590655321041202,1.5139237747390626,1.3458754237823045,0.7813114007004275,0.2644556303293035,-0.3139228145364278,1.4580206835369587,1.9602583164499647],[3, 16],2);
addProperty(NdArray,"$shape",k31);
addProperty(Number,"$shape",k31);
addProperty(Whole,"$shape",k31);
addProperty(Int64,"$shape",k31);
addProperty(Complex,"$shape",k31);
addProperty(Boolean,"$shape",k31);
const k51=define(k51body,["shape","dtype"]);
const k52=new Whole(0);
const k53=lengthOf;
const k54=define(k54body,["a","b"]);
const k55=define(transposed,["a","axes"]);
addProperty(NdArray,"$T",k55);
addProperty(Number,"$T",k55);
addProperty(Whole,"$T",k55);
addProperty(Int64,"$T",k55);
addProperty(Complex,"$T",k55);
addProperty(Boolean,"$T",k55);
addMethod(NdArray,"$sum",k26);
addMethod(Number,"$sum",k26);
addMethod(Whole,"$sum",k26);
addMethod(Int64,"$sum",k26);
addMethod(Complex,"$sum",k26);
addMethod(Boolean,"$sum",k26);
const k56=define(k56body,["strict"],0);
const k57=(a,x)=>(a.push(x),null);
addMethod(Array,"$append",k57);
function k19body(_x,_y,_loss,_rate,_width){let __,_back,_gradient,_hidden,_history,_output,_slope,_velocity,_weights,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12;spend(4);_weights=[item(k50,tuple([new Slice(null,item(attribute(_x,(_x).$shape),1),null),new Slice(null,_width,null)])),item(k50,tuple([2,new Slice(null,_width,null)])),k51(_width),k52];t1=[0,0,0,0];t2=[_weights];_velocity=t1;_history=t2;t3=[0.5, 0.5];t3[0]=raw(_back);t3[1]=raw(_slope);try{for(let {start:x,step,length}=new Range(200);length-->0;x+=step){__=x;spend(7);t4=unpack(k47(_weights,_x),2),_hidden=t4[0],_output=t4[1];if((t5=item(callable(_loss)(_output,_y),1)),(t6=k53(_y)),t7=(raw(t5)/raw(t6)),t7-Math.floor(t7)>0)t3[1]=t7,_slope=UNBOXED;else t3[1]=raw(_slope=divide(t5,divisor(t6)));if((t8=k54((_slope===UNBOXED?t3[1]:_slope),item(_weights,2))),(t9=_hidden),t11=(raw(t8)*(1-(t10=(raw(t9)**2)))),t11-Math.floor(t11)>0&&isExact(t10))t3[0]=t11,_back=UNBOXED;else t3[0]=raw(_back=multiply(t8,subtract(1,operate(POWER,t9,2),2),2));_gradient=tuple([matrixProduct(attribute(_x,(_x).$T),(_back===UNBOXED?t3[0]:_back)),invoke((t12=(_back===UNBOXED?t3[0]:_back)),(t12).$sum,[],[["axis",0]]),matrixProduct((_slope===UNBOXED?t3[1]:_slope),_hidden),((_slope===UNBOXED?t3[1]:_slope)).$sum()]);_velocity=(function(items){let _g,_v,t1,t2,t3;const made=[];for(const x of iterate(items)){spend(1);t3=unpack(x,2),_v=t3[0],_g=t3[1];made.push((t2=((0.9*raw(_v))-(t1=(raw(_rate)*raw(_g)))),t2-Math.floor(t2)>0&&isExact(t1)?t2:subtract(multiply(0.9,_v),multiply(_rate,_g),3)));}return made})(callWith(k56,[_velocity,_gradient],[["strict",true]]));_weights=(function(items){let _v,_w,t1,t2;const made=[];for(const x of iterate(items)){spend(1);t2=unpack(x,2),_w=t2[0],_v=t2[1];made.push((t1=(raw(_w)+raw(_v)),t1-Math.floor(t1)>0?t1:isSmall(_w)&&isSmall(_v)?t1+0:add(_w,_v)));}return made})(callWith(k56,[_weights,_velocity],[["strict",true]]));(_history).$append(_weights);}}finally{if(_back===UNBOXED)_back=t3[0];if(_slope===UNBOXED)_slope=t3[1];}return _history;}
const k58=cursorOver;
const k59=nextOf;
const k60=define(k60body,["iterable"]);
const k61=exception('ValueError', 'Exception');
function k56body(_strict=false,_iterables,_unused1){return new Cursor((function*(){let _cursor,_cursors,_item,_row;spend(4);_cursors=(function(items){let _iterable;const made=[];for(const x of iterate(items)){spend(1);_iterable=x;made.push(k58(_iterable));}return made})(_iterables);while(truth(_cursors)){spend(3);_row=[];for(const x of iterate(_cursors)){_cursor=x;spend(3);_item=k59(_cursor,k34);if(truth((_item===k34))){if((truth(_strict)&&(truth(_row)||truth(k60(new Cursor((function*(items){let _c;for(const x of iterate(items)){spend(1);_c=x;yield (k59(_c,k34)!==k34);}})(_cursors))))))){raise(k61);}return null;}(_row).$append(_item);}(yield k29(_row));}return null})())}
function k60body(_iterable){let _item;spend(4);for(const x of iterate(_iterable)){_item=x;spend(1);if(truth(_item)){return true;}}return false;}
const k62=define(k62body,["a"]);
function k54body(_a,_b){let t1,t2,t3;spend(4);return ((t1=item(k62(_a),tuple([new Slice(null,null,null),null]))),(t2=k62(_b)),t3=(raw(t1)*raw(t2)),t3-Math.floor(t3)>0?t3:multiply(t1,t2));}
function k62body(_a){spend(4);return k37(_a,(-1));}
const k63=floatType;
const k64=define(filled,["shape","fill_value","dtype"]);
function k51body(_shape,_dtype=k63){spend(4);return k64(_shape,0,_dtype);}
const k65=define(k65body,["a","a_min","a_max","min","max"]);
function k18body(_output,_y){let _slope,t1,t2;spend(4);_slope=k65((t1=(raw(_output)-raw(_y)),t1-Math.floor(t1)>0?t1:isSmall(_output)&&isSmall(_y)?t1+0:subtract(_output,_y)),(-0.2),0.2);return tuple([(t2=(raw(_slope)*((raw(_output)-raw(_y))-(raw(_slope)/2))),t2-Math.floor(t2)>0?t2:multiply(_slope,subtract(subtract(_output,_y),divide(_slope,2),3),2)),_slope]);}
const k66=ufuncOfTwo(MOST.loop);
const k67=ufuncOfTwo(LEAST.loop);
function k65body(_a,_a_min=null,_a_max=null,_min=null,_max=null){let _high,_low,t1,t2;spend(4);t1=(truth((_a_min===null))?_min:_a_min);t2=(truth((_a_max===null))?_max:_a_max);_low=t1;_high=t2;_a=(truth((_low===null))?_a:k66(_a,_low));return (truth((_high===null))?_a:k67(_a,_high));}
const k68=(loop=>x=>ufunc(x,loop,halt,null))(d=>{for(let k=0;k<d.length;k++)d[k]=Math.sign(d[k])});
function k17body(_output,_y){let t1,t2;spend(4);return tuple([k24((t1=(raw(_output)-raw(_y)),t1-Math.floor(t1)>0?t1:isSmall(_output)&&isSmall(_y)?t1+0:subtract(_output,_y))),k68((t2=(raw(_output)-raw(_y)),t2-Math.floor(t2)>0?t2:isSmall(_output)&&isSmall(_y)?t2+0:subtract(_output,_y)))]);}
function k16body(_output,_y){let t1,t2,t3;spend(4);return tuple([(t2=((t1=((raw(_output)-raw(_y))**2))/2),t2-Math.floor(t2)>0&&isExact(t1)?t2:divide(operate(POWER,subtract(_output,_y),2,1),2,1)),(t3=(raw(_output)-raw(_y)),t3-Math.floor(t3)>0?t3:isSmall(_output)&&isSmall(_y)?t3+0:subtract(_output,_y))]);}
const k69=define(k69body,["arrays","axis"]);
function k13body(_arr,_values,_axis=null){spend(4);return k69([_arr,_values],_axis);}
const k70=define(k70body,["iterable","start"]);
const k71=a=>dtypeOf(asArray(a));
addProperty(NdArray,"$dtype",k71);
addProperty(Number,"$dtype",k71);
addProperty(Whole,"$dtype",k71);
addProperty(Int64,"$dtype",k71);
addProperty(Complex,"$dtype",k71);
addProperty(Boolean,"$dtype",k71);
function k69body(_arrays,_axis=0){let _at,_part,_parts,_shape,_target,_whole,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11;spend(4);_parts=(function(items){let _part;const made=[];for(const x of iterate(items)){spend(1);_part=x;made.push((truth((_axis===null))?k62(_part):k25(_part)));}return made})(_arrays);t1=(truth(_axis)?_axis:0);t2=k44(attribute((t3=item(_parts,0)),(t3).$shape));_axis=t1;_shape=t2;setItem(k70(new Cursor((function*(items){let _part;for(const x of iterate(items)){spend(1);_part=x;yield item(attribute(_part,(_part).$shape),_axis);}})(_parts))),_shape,_axis);t4=k51(_shape,attribute((t5=k49((function(items){let _part;const made=[];for(const x of iterate(items)){spend(1);_part=x;made.push(k51(1,attribute(_part,(_part).$dtype)));}return made})(_parts))),(t5).$dtype));t6=0;_whole=t4;_at=t6;t7=[0.5];t7[0]=raw(_at);try{for(const x of iterate(_parts)){_part=x;spend(4);_target=item(_whole,k41(_axis,k42((_at===UNBOXED?t7[0]:_at),((t8=item(attribute(_part,(_part).$shape),_axis)),t9=(t7[0]+raw(t8)),t9-Math.floor(t9)>0?t9:isSmall((_at===UNBOXED?t7[0]:_at))&&isSmall(t8)?t9+0:add((_at===UNBOXED?t7[0]:_at),t8)))));if(truth(unequal(attribute(_target,(_target).$shape),attribute(_part,(_part).$shape)))){raise(k61);}setItem(_part,_target,ELLIPSIS);if((t10=item(attribute(_part,(_part).$shape),_axis)),t11=(t7[0]+raw(t10)),t11-Math.floor(t11)>0)t7[0]=t11,_at=UNBOXED;else t7[0]=raw(_at=isSmall((_at===UNBOXED?t7[0]:_at))&&isSmall(t10)?t11+0:addInPlace((_at===UNBOXED?t7[0]:_at),t10));}}finally{if(_at===UNBOXED)_at=t7[0];}return _whole;}
const k72=x=>Number.isFinite(real(x));
function k70body(_iterable,_start=0){let _item,_lost,_total,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10;spend(4);_lost=k52;t1=[0.5, 0.5];t1[0]=raw(_lost);t1[1]=raw(_total);try{for(const x of iterate(_iterable)){_item=x;spend(3);if(t2=(raw(_start)+raw(_item)),t2-Math.floor(t2)>0)t1[1]=t2,_total=UNBOXED;else t1[1]=raw(_total=isSmall(_start)&&isSmall(_item)?t2+0:add(_start,_item));if((truth(k28((_total===UNBOXED?t1[1]:_total),k63))&&truth(k72((_total===UNBOXED?t1[1]:_total))))){if((t8=(((t3=k24(_start)),(t4=k24(_item)),t5=raw(t3)-raw(t4),t5-t5===0?t5>=0:truth(atLeast(t3,t4)))?(t6=((raw(_start)-t1[1])+raw(_item)),t6-Math.floor(t6)>0?t6:isSmall(_start)&&isSmall((_total===UNBOXED?t1[1]:_total))&&isSmall(_item)?t6+0:add(subtract(_start,(_total===UNBOXED?t1[1]:_total)),_item,1)):(t7=((raw(_item)-t1[1])+raw(_start)),t7-Math.floor(t7)>0?t7:isSmall(_item)&&isSmall((_total===UNBOXED?t1[1]:_total))&&isSmall(_start)?t7+0:add(subtract(_item,(_total===UNBOXED?t1[1]:_total)),_start,1)))),t9=(t1[0]+raw(t8)),t9-Math.floor(t9)>0)t1[0]=t9,_lost=UNBOXED;else t1[0]=raw(_lost=isSmall((_lost===UNBOXED?t1[0]:_lost))&&isSmall(t8)?t9+0:addInPlace((_lost===UNBOXED?t1[0]:_lost),t8));}_start=(_total===UNBOXED?t1[1]:_total);}}finally{if(_lost===UNBOXED)_lost=t1[0];if(_total===UNBOXED)_total=t1[1];}return (truth(_lost)?(t10=(raw(_start)+raw(_lost)),t10-Math.floor(t10)>0?t10:isSmall(_start)&&isSmall(_lost)?t10+0:add(_start,_lost)):_start);}
const k73=define(k73body,["a"]);
function k12body(_tup){spend(4);return k69((function(items){let _part;const made=[];for(const x of iterate(items)){spend(1);_part=x;made.push(k73(_part));}return made})(_tup));}
function k73body(_a){let t1,t2;spend(4);return (((t1=k38(_a)),t2=raw(t1)-1,t2-t2===0?t2>0:truth(greater(t1,1)))?k25(_a):k37(_a,tuple([1,(-1)])));}
const k78=new NdArray([0,0.37,-0.49,0.7,-1.84,0.79,0.95,1.01,-1.09,0.84,-0.99,0.31,0.88,0.05,0.87,-0.93,0.58,0.68,-1.85,1.59,-0.74,1.09,0.29,0.26,-0.5,1.36,-1.19,0.63,-0.61,0.84,-1.9,0.73,-2.28,0.03,-1.04,0.54,-0.03,0.84,1.33,0.41,0.15,0.55,-1.13,1.18,-2.32,0.24,-2.52,0.84,-0.3,1.55,-2.32,0.39,-1.17,1.27,-1.96,0.64,0.68,-0.03,0.78,0.38,0.72,0.45,-2.7,-0.19,-1.63,0.02,-1.78,0.19,-1.51,1.33,-0.05,1.12,-1.23,1.22,-1.05,0.68,-1.69,0.43,-1.25,1.12,-2.67,0.55,-0.95,0.56,-2.39,0.41,-0.84,1.71,-1.31,0.72,0.21,0.1,-0.73,1.44,0.35,0.26,0.9,0.85,0.82,-0.67,2.22,-1.56,0.75,-1.32,2.55,-0.41,2.58,-0.22,-0.47,-1.79,2.12,0.79,1.23,-1.01,1.77,-0.31,0.47,-0.92,-0.87,0.01,0.01,-0.89,0.41,-0.12,1.04,-1.78,-0.39,0.1,-0.99,-0.41,2.5,-0.59,-0.87,1.08,1.37,-0.7,0.51,-0.84,0.39,-0.95,0.46,-1.61,1.59,0.32,1.85,-0.6,1.43,-1.4,0.8,-1.71,0.65,-0.8,2.18,0.49,-0.86,-0.77,1.28,-1.34,1.75,-0.74,-1.04,-0.1,-0.17,-1.38,2.39,-0.46,1.77,-0.95,-0.94,-0.19,-0.77,-1.19,-1.02,0.24,2.06,0.24,-0.34,-0.21,-0.44,-0.14,2.83,0.53,-0.05,-0.78,0.27,-1.94,-1.03,-0.02,-0.53,-1.44,-0.24,-0.77,0.98,-0.05,-0.91,0.83,-0.56,-0.16,-0.9,-1.28],[100, 2],2);
const k79=new NdArray([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,1,1,0,0,0,1,0,1,1,1,1,0,1,0,1,1,1,1,1,1,0,0,1,1,1,0,1,1,1,1,0,1,1,0,0,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,1,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,1,0,0],[100],1);
const k80=new NdArray([-2.5,0.62,-0.2,0.84,-1.33,1.21,-2.03,0.73,-1.88,0.38,-1.77,0.22,-1.9,0.62,-2.62,0.35,0.32,-0.12,-0.53,1.18,-0.4,1.11,0.35,0.28,1.22,-0.1,-1.63,-0.34,-2.22,-0.37,-2.7,0.58,0.07,0.25,-1.99,0.83,0.38,1.09,-2.22,0.26,0,0.74,-2.14,0.47,-1.96,-0.07,-2.19,-0.79,-2.35,0.37,-1.85,0.43,-2.09,0.6,-1.49,-0.1,-2.64,-0.75,1.25,0.21,-0.41,1,-1.07,1.72,-0.33,1.71,-1.75,1.03,1.06,0.84,0.74,0.33,0.48,0.75,-2.35,-0.49,1.38,0.05,0.46,0.16,-0.46,0.86,-1.71,1.48,-2.2,0.05,1.15,0.25,-3.14,-0.3,-1.45,0.31,-0.06,0.78,-0.41,0.09,-0.88,1.62,-1.22,1,0.48,0.79,0.75,0.02,-1.85,0.81,-1.28,0.27,-1.63,0.54,0.48,-0.15,-1.69,0.12,-0.29,-0.01,0.76,-0.33,0.6,0.41,-1.46,0.88,-0.28,2.11,-0.96,1.34,-0.4,0.7,-1.48,1.09,-0.56,1.28,-1.06,0.27,0.44,0.05,0.37,0.34,0.96,-0.21,-0.09,0.02,-2.4,0.09,-1.21,0.92,-1.99,0.46,-1.03,1.41,-0.7,0.71,-2.27,0.23,-0.75,1.18,-1.11,0.64,-1.42,1.09,-1.51,1.06,0.5,0.82,-1.16,0.29,-0.17,1.15,-1.82,1.48,-0.68,0.82,-1.92,1.05,-2.15,0.89,0.35,-0.12,-2.12,0.52,-1.87,0.1,0.23,1.17,-1.59,0.81,-2.06,0.56,-0.26,1.84,1.33,-0.21,-1.63,0.92,-1.58,0.75,-0.49,0.95,-0.27,0.36,1.49,-0.85,1.46,-1.32,-0.95,0.38,-0.05,-1.15,0.24,-0.85,0.73,-1,1.3,0.01,1.19,-1.34,-0.05,-1.3,0.51,-0.69,0.62,-0.65,0.39,-1.26,0.68,-1.31,1.03,-0.39,1.86,0.31,2.28,-0.03,1.17,-2,2.12,0.15,-0.91,-0.49,2.01,0.41,0.56,-1.64,0.03,-1.05,1.39,-0.01,1.05,-1.22,2.11,-0.55,0.43,-1.49,0.27,-0.29,1.49,-1.98,0.32,-1.18,2.68,0.11,-0.22,-0.3,-0.97,0.17,-0.4,-0.29,1.88,-1.08,0.35,-1.07,-0.94,0.29,-0.84,0.18,0.84,-0.86,-1.39,0.45,0.56,-0.61,-0.52,-0.89,1.84,-0.6,-1.11,-0.25,0.38,-1.28,0.76,-1.18,2.77,-0.56,0.52,-0.98,-1.36,-0.59,0.05,-0.67,0.02,-0.98,1.13,-0.02,-0.73,0.61,0.32,-1.68,1.12,-1.42,0.19,-1.62,1.87,0.92,0.23,-0.83,2.87,-0.84,0.23,-1.08,0.28,-1.3,1.7,-0.3,1.42,-0.99,2.55,-0.39,0.98,0.29,0.63,-0.58,-0.29,-0.85,1.9,-1.41,1.98,-0.26,-1.07,0.73,2.51,0.63,-0.34,-0.86,0.02,-0.07,0.25,-1.45,1.93,-1.29,-0.49,-0.56,-0.69,-0.64,1.32,-0.77,2.16,0.32,0.38,-0.35,0.67,-0.89,-0.02,-1.04,2.66,0.09,1.93,-0.46,0.9,-0.45,2.62,0.21,-0.08,-0.19,0.95,-1.32,1.31,-1.23,1.66,-0.09,1.87,-0.77,0.91,-0.98,1.87,0.48,1.88,-0.03,1.92,-0.34,0.9,-1.23,1.29,-0.63,-0.13,-0.76,-0.58,-0.86,-0.86,0.28,2.21,-0.81],[200, 2],2);
const k81=new NdArray([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[200],1);
const k77=tuple([k78,k79,k80,k81]);
const k76=["mislabelled",k77];
const k84=new NdArray([0,0.37,-0.49,0.7,-1.84,0.79,0.95,1.01,-1.09,0.84,-0.99,0.31,0.88,0.05,0.87,-0.93,0.58,0.68,-1.85,1.59,1.35,-1.05,-0.88,-0.3,0.37,-0.78,1.83,-1.16,0.17,-1.27,0.82,-1.21,2.21,0.52,2.09,-1.18,0.47,-1.19,0.33,-0.45,0.25,-1.3,0.48,-1.02,2.01,0.04,1.27,-0.31,-0.42,-0.17,2.09,0.49,0.06,-0.92,1.25,-1.03,-0.66,-0.22,-0.56,0.22,-0.2,-0.52,1.61,-0.45,1.47,-1.72,2.39,-0.38,1.31,-0.57,0.58,-0.95,0.43,-0.97,1.32,-1.39,2.53,-0.03,-0.33,-1.02,1.66,0.36,1.6,-1.45,1.69,-0.33,0.65,-0.49,1.9,-0.95,0.25,-1.73,0.98,-0.75,-0.49,-0.83,-0.45,0.72,-0.66,-0.23,2.22,-1.56,0.75,-1.32,2.55,-0.41,2.58,-0.22,-0.47,-1.79,2.12,0.79,1.23,-1.01,1.77,-0.31,0.47,-0.92,-0.87,0.01,0.01,-0.89,0.41,-0.12,1.04,-1.78,-0.39,0.1,-0.99,-0.41,2.5,-0.59,-0.87,1.08,1.37,-0.7,0.51,-0.84,0.39,-0.95,0.46,-1.61,1.59,0.32,1.85,-0.6,1.43,-1.4,0.8,-1.71,0.65,-0.8,2.18,0.49,-0.86,-0.77,1.28,-1.34,1.75,-0.74,-1.04,-0.1,-0.17,-1.38,2.39,-0.46,1.77,-0.95,-0.94,-0.19,-0.77,-1.19,-1.02,0.24,2.06,0.24,-0.34,-0.21,-0.44,-0.14,2.83,0.53,-0.05,-0.78,0.27,-1.94,-1.03,-0.02,-0.53,-1.44,-0.24,-0.77,0.98,-0.05,-0.91,0.83,-0.56,-0.16,-0.9,-1.28],[100, 2],2);
const k85=new NdArray([1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[100],1);
const k86=new NdArray([-2.5,0.62,-0.2,0.84,-1.33,1.21,-2.03,0.73,-1.88,0.38,-1.77,0.22,-1.9,0.62,-2.62,0.35,0.32,-0.12,-0.53,1.18,-0.4,1.11,0.35,0.28,1.22,-0.1,-1.63,-0.34,-2.22,-0.37,-2.7,0.58,0.07,0.25,-1.99,0.83,0.38,1.09,-2.22,0.26,-0.41,-0.77,1.68,-0.62,2.53,0.62,2.3,-0.12,1.95,0.09,2.54,0.42,1.24,-0.98,0.52,-2.25,1.77,-0.67,-0.13,0.17,-0.1,-0.95,1.41,-0.32,0.96,-0.49,2.14,0.01,0.1,-0.09,-0.71,0.55,-0.79,0.39,2.13,-0.04,0.14,-0.37,-0.32,-1,-0.09,-1.12,0.92,-0.5,1.63,-1.05,-0.26,0.32,1.29,-0.15,2.25,-0.92,-0.16,-0.96,-1.39,-0.79,1.51,-0.45,1.16,-1.07,-0.02,-0.64,-0.33,-0.7,1.88,-0.39,1.77,-1.5,2.3,-0.43,-0.34,-1.25,1.74,-1.37,-1.71,0.1,-0.74,0.4,-0.44,-0.39,2.36,-0.21,1.6,-0.06,1.61,-0.66,1.96,-1.37,1.26,-0.85,-0.65,-0.47,2.36,-1.24,-1.06,0.71,0.74,-1.64,-0.5,0.07,-1.36,-0.34,1.96,0.01,1.24,-1.13,1.89,-0.58,1.45,-0.63,1.47,-1.42,1.63,-0.77,1.89,-0.8,0.49,-1.56,0.61,-1.07,0.63,-1.07,0.57,-1.02,1.85,-1.51,0.46,-0.92,1.08,-0.38,0.68,-1.37,1.69,-0.28,1.06,-0.77,-1.12,0.31,1.7,-0.58,2.48,-0.06,0.21,-0.61,1.92,-0.63,2.09,-0.05,1.23,-0.36,0.08,-0.59,1.86,-0.52,2.55,0.1,-0.66,-0.73,-1.09,-0.74,1.49,-0.85,1.46,-1.32,-0.95,0.38,-0.05,-1.15,0.24,-0.85,0.73,-1,1.3,0.01,1.19,-1.34,-0.05,-1.3,0.51,-0.69,0.62,-0.65,0.39,-1.26,0.68,-1.31,1.03,-0.39,1.86,0.31,2.28,-0.03,1.17,-2,2.12,0.15,-0.91,-0.49,2.01,0.41,0.56,-1.64,0.03,-1.05,1.39,-0.01,1.05,-1.22,2.11,-0.55,0.43,-1.49,0.27,-0.29,1.49,-1.98,0.32,-1.18,2.68,0.11,-0.22,-0.3,-0.97,0.17,-0.4,-0.29,1.88,-1.08,0.35,-1.07,-0.94,0.29,-0.84,0.18,0.84,-0.86,-1.39,0.45,0.56,-0.61,-0.52,-0.89,1.84,-0.6,-1.11,-0.25,0.38,-1.28,0.76,-1.18,2.77,-0.56,0.52,-0.98,-1.36,-0.59,0.05,-0.67,0.02,-0.98,1.13,-0.02,-0.73,0.61,0.32,-1.68,1.12,-1.42,0.19,-1.62,1.87,0.92,0.23,-0.83,2.87,-0.84,0.23,-1.08,0.28,-1.3,1.7,-0.3,1.42,-0.99,2.55,-0.39,0.98,0.29,0.63,-0.58,-0.29,-0.85,1.9,-1.41,1.98,-0.26,-1.07,0.73,2.51,0.63,-0.34,-0.86,0.02,-0.07,0.25,-1.45,1.93,-1.29,-0.49,-0.56,-0.69,-0.64,1.32,-0.77,2.16,0.32,0.38,-0.35,0.67,-0.89,-0.02,-1.04,2.66,0.09,1.93,-0.46,0.9,-0.45,2.62,0.21,-0.08,-0.19,0.95,-1.32,1.31,-1.23,1.66,-0.09,1.87,-0.77,0.91,-0.98,1.87,0.48,1.88,-0.03,1.92,-0.34,0.9,-1.23,1.29,-0.63,-0.13,-0.76,-0.58,-0.86,-0.86,0.28,2.21,-0.81],[200, 2],2);
const k87=new NdArray([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[200],1);
const k83=tuple([k84,k85,k86,k87]);
const k82=["unequal",k83];
const k90=new NdArray([0,0.37,-0.49,0.7,-1.84,0.79,0.95,1.01,-1.09,0.84,-0.99,0.31,0.88,0.05,0.87,-0.93,0.58,0.68,-1.85,1.59,-0.74,1.09,0.29,0.26,-0.5,1.36,-1.19,0.63,-0.61,0.84,-1.9,0.73,-2.28,0.03,-1.04,0.54,-0.03,0.84,1.33,0.41,0.15,0.55,-1.13,1.18,-2.32,0.24,-2.52,0.84,-0.3,1.55,-2.32,0.39,-1.17,1.27,-1.96,0.64,0.68,-0.03,0.78,0.38,0.72,0.45,-2.7,-0.19,-1.63,0.02,-1.78,0.19,-1.51,1.33,-0.05,1.12,-1.23,1.22,-1.05,0.68,-1.69,0.43,-1.25,1.12,-2.67,0.55,-0.95,0.56,-2.39,0.41,-0.84,1.71,-1.31,0.72,0.21,0.1,-0.73,1.44,0.35,0.26,0.9,0.85,0.82,-0.67,2.22,-1.56,0.75,-1.32,2.55,-0.41,2.58,-0.22,-0.47,-1.79,2.12,0.79,1.23,-1.01,1.77,-0.31,0.47,-0.92,-0.87,0.01,0.01,-0.89,0.41,-0.12,1.04,-1.78,-0.39,0.1,-0.99,-0.41,2.5,-0.59,-0.87,1.08,1.37,-0.7,0.51,-0.84,0.39,-0.95,0.46,-1.61,1.59,0.32,1.85,-0.6,1.43,-1.4,0.8,-1.71,0.65,-0.8,2.18,0.49,-0.86,-0.77,1.28,-1.34,1.75,-0.74,-1.04,-0.1,-0.17,-1.38,2.39,-0.46,1.77,-0.95,-0.94,-0.19,-0.77,-1.19,-1.02,0.24,2.06,0.24,-0.34,-0.21,-0.44,-0.14,2.83,0.53,-0.05,-0.78,0.27,-1.94,-1.03,-0.02,-0.53,-1.44,-0.24,-0.77,0.98,-0.05,-0.91,0.83,-0.56,-0.16,-0.9,-1.28],[100, 2],2);
const k91=new NdArray([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[100],1);
const k92=new NdArray([-2.5,0.62,-0.2,0.84,-1.33,1.21,-2.03,0.73,-1.88,0.38,-1.77,0.22,-1.9,0.62,-2.62,0.35,0.32,-0.12,-0.53,1.18,-0.4,1.11,0.35,0.28,1.22,-0.1,-1.63,-0.34,-2.22,-0.37,-2.7,0.58,0.07,0.25,-1.99,0.83,0.38,1.09,-2.22,0.26,0,0.74,-2.14,0.47,-1.96,-0.07,-2.19,-0.79,-2.35,0.37,-1.85,0.43,-2.09,0.6,-1.49,-0.1,-2.64,-0.75,1.25,0.21,-0.41,1,-1.07,1.72,-0.33,1.71,-1.75,1.03,1.06,0.84,0.74,0.33,0.48,0.75,-2.35,-0.49,1.38,0.05,0.46,0.16,-0.46,0.86,-1.71,1.48,-2.2,0.05,1.15,0.25,-3.14,-0.3,-1.45,0.31,-0.06,0.78,-0.41,0.09,-0.88,1.62,-1.22,1,0.48,0.79,0.75,0.02,-1.85,0.81,-1.28,0.27,-1.63,0.54,0.48,-0.15,-1.69,0.12,-0.29,-0.01,0.76,-0.33,0.6,0.41,-1.46,0.88,-0.28,2.11,-0.96,1.34,-0.4,0.7,-1.48,1.09,-0.56,1.28,-1.06,0.27,0.44,0.05,0.37,0.34,0.96,-0.21,-0.09,0.02,-2.4,0.09,-1.21,0.92,-1.99,0.46,-1.03,1.41,-0.7,0.71,-2.27,0.23,-0.75,1.18,-1.11,0.64,-1.42,1.09,-1.51,1.06,0.5,0.82,-1.16,0.29,-0.17,1.15,-1.82,1.48,-0.68,0.82,-1.92,1.05,-2.15,0.89,0.35,-0.12,-2.12,0.52,-1.87,0.1,0.23,1.17,-1.59,0.81,-2.06,0.56,-0.26,1.84,1.33,-0.21,-1.63,0.92,-1.58,0.75,-0.49,0.95,-0.27,0.36,1.49,-0.85,1.46,-1.32,-0.95,0.38,-0.05,-1.15,0.24,-0.85,0.73,-1,1.3,0.01,1.19,-1.34,-0.05,-1.3,0.51,-0.69,0.62,-0.65,0.39,-1.26,0.68,-1.31,1.03,-0.39,1.86,0.31,2.28,-0.03,1.17,-2,2.12,0.15,-0.91,-0.49,2.01,0.41,0.56,-1.64,0.03,-1.05,1.39,-0.01,1.05,-1.22,2.11,-0.55,0.43,-1.49,0.27,-0.29,1.49,-1.98,0.32,-1.18,2.68,0.11,-0.22,-0.3,-0.97,0.17,-0.4,-0.29,1.88,-1.08,0.35,-1.07,-0.94,0.29,-0.84,0.18,0.84,-0.86,-1.39,0.45,0.56,-0.61,-0.52,-0.89,1.84,-0.6,-1.11,-0.25,0.38,-1.28,0.76,-1.18,2.77,-0.56,0.52,-0.98,-1.36,-0.59,0.05,-0.67,0.02,-0.98,1.13,-0.02,-0.73,0.61,0.32,-1.68,1.12,-1.42,0.19,-1.62,1.87,0.92,0.23,-0.83,2.87,-0.84,0.23,-1.08,0.28,-1.3,1.7,-0.3,1.42,-0.99,2.55,-0.39,0.98,0.29,0.63,-0.58,-0.29,-0.85,1.9,-1.41,1.98,-0.26,-1.07,0.73,2.51,0.63,-0.34,-0.86,0.02,-0.07,0.25,-1.45,1.93,-1.29,-0.49,-0.56,-0.69,-0.64,1.32,-0.77,2.16,0.32,0.38,-0.35,0.67,-0.89,-0.02,-1.04,2.66,0.09,1.93,-0.46,0.9,-0.45,2.62,0.21,-0.08,-0.19,0.95,-1.32,1.31,-1.23,1.66,-0.09,1.87,-0.77,0.91,-0.98,1.87,0.48,1.88,-0.03,1.92,-0.34,0.9,-1.23,1.29,-0.63,-0.13,-0.76,-0.58,-0.86,-0.86,0.28,2.21,-0.81],[200, 2],2);
const k93=new NdArray([1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],[200],1);
const k89=tuple([k90,k91,k92,k93]);
const k88=["clean",k89];
const k75=[k76,k82,k88];
const k74=new Dict(k75);
const k94=define(k94body,["output","y"]);
const k95=define(k95body,["output","y"]);
const k96=define(k96body,["output","y"]);
const k97=copied(new NdArray(Array.from({length:33},(_,k)=>k<32?k*0.16875+(-2.7):2.7),[33, 1],2),[33, 43]);
const k98=copied(new NdArray(Array.from({length:43},(_,k)=>k<42?k*0.16666666666666666+(-3.5):3.5),[1, 43],2),[33, 43]);
const k99=define(k99body,["a"],1);
addMethod(NdArray,"$reshape",k99);
addMethod(Number,"$reshape",k99);
addMethod(Whole,"$reshape",k99);
addMethod(Int64,"$reshape",k99);
addMethod(Complex,"$reshape",k99);
addMethod(Boolean,"$reshape",k99);
const k100=define(k100body,["tup"]);
addMethod(NdArray,"$ravel",k62);
addMethod(Number,"$ravel",k62);
addMethod(Whole,"$ravel",k62);
addMethod(Int64,"$ravel",k62);
addMethod(Complex,"$ravel",k62);
addMethod(Boolean,"$ravel",k62);
function k100body(_tup){spend(4);return k69((function(items){let _part,t1,t2;const made=[];for(const x of iterate(items)){spend(1);_part=x;made.push((((t1=k38(_part)),t2=raw(t1)-1,t2-t2===0?t2>0:truth(greater(t1,1)))?_part:k37(_part,tuple([(-1),1]))));}return made})(_tup),1);}
function k99body(_a,_shape,_unused1){spend(4);return k37(_a,(truth(equal(k53(_shape),1))?item(_shape,0):_shape));}
const k101=define(k101body,["output"]);
function k96body(_output,_y){let _p,t1,t2,t3,t4;spend(4);_p=k101(_output);return tuple([k24((t1=(raw(_p)-raw(_y)),t1-Math.floor(t1)>0?t1:isSmall(_p)&&isSmall(_y)?t1+0:subtract(_p,_y))),(t4=((t3=((1-(t2=(2*raw(_y))))*raw(_p)))*(1-raw(_p))),t4-Math.floor(t4)>0&&isExact(t2)&&isExact(t3)?t4:multiply(multiply(subtract(1,multiply(2,_y),2),_p,1),subtract(1,_p),3))]);}
function k101body(_output){let t1,t2,t3;spend(4);return ((t2=k48((t1=(raw(_output)/2),t1-Math.floor(t1)>0?t1:divide(_output,2)))),t3=((1+raw(t2))/2),t3-Math.floor(t3)>0?t3:divide(add(1,t2,2),2,1));}
const k102=(c,x,y)=>x===undefined?nonzero(c):chosen(c,x,y);
function k95body(_output,_y){let _penalty,_slope,_weight,t1,t2,t3,t4,t5,t6,t7;spend(4);t1=unpack(k94(_output,_y),2),_penalty=t1[0],_slope=t1[1];_weight=((t4=k102(equal(_y,1),(_y).$mean(),((t2=(_y).$mean()),t3=(1-raw(t2)),t3-Math.floor(t3)>0?t3:isSmall(t2)?t3+0:subtract(1,t2)))),t5=(0.5/raw(t4)),t5-Math.floor(t5)>0?t5:divide(0.5,divisor(t4)));return tuple([(t6=(raw(_weight)*raw(_penalty)),t6-Math.floor(t6)>0?t6:multiply(_weight,_penalty)),(t7=(raw(_weight)*raw(_slope)),t7-Math.floor(t7)>0?t7:multiply(_weight,_slope))]);}
const k103=define(k103body,["x1","x2"]);
function k94body(_output,_y){let t1,t2,t3,t4,t5,t6,t7,t8;spend(4);return tuple([((t1=k103(0,_output)),(t2=_y),(t3=_output),t5=(raw(t1)-(t4=(raw(t2)*raw(t3)))),t5-Math.floor(t5)>0&&isExact(t4)?t5:subtract(t1,multiply(t2,t3),2)),((t6=k101(_output)),(t7=_y),t8=(raw(t6)-raw(t7)),t8-Math.floor(t8)>0?t8:isSmall(t6)&&isSmall(t7)?t8+0:subtract(t6,t7))]);}
const k104=absoluteEntries;
const k105=(a,b)=>onArrays(SUBTRACT,a,b);
const k106=(loop=>x=>typeof x==="number"?asFloat(Math.log1p(x)):ufunc(x,loop))(d=>{for(let k=0;k<d.length;k++)d[k]=Math.log1p(d[k])});
const k107=(loop=>x=>typeof x==="number"?asFloat(Math.exp(x)):ufunc(x,loop,complexExp))(d=>{for(let k=0;k<d.length;k++)d[k]=Math.exp(d[k])});
function k103body(_x1,_x2){let _gap,t1,t2,t3;spend(4);_gap=k102(equal(k25(_x1),_x2),0,k104(k105(_x1,_x2)));return ((t1=k66(_x1,_x2)),(t2=k106(k107(negative(_gap)))),t3=(raw(t1)+raw(t2)),t3-Math.floor(t3)>0?t3:isSmall(t1)&&isSmall(t2)?t3+0:add(t1,t2,3));}
return untilDoubted([(kept=>function(controls){visit.strokes=[];let shown,results=[],g_held_out,g_training,g_fit,g_fitted,g_miss,g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,g_loss,g_rate,g_width,g_history,g_grid,g_step,g_weights,g_seen_loss,g_unseen_loss,g_log_odds,g_wrong,g_right,g_samples,g_sample,g_known,g_kinds,g_unseen,g_truth,g_spot,g_places,g_labels,g_score,g_pace,g_units,g_run,g_v,g_u,g_taken,g_net,done6,done11,done12,done7,done8,done9,done14,done15,done10,done17,done18,done19;let t1,t2,t3,t4,t5,t6,t7,t8,t9;
if((kept[2]??=new Memory()).holds([controls[0],controls[5],controls[1],controls[2],controls[3]])){[results,g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,g_loss,g_rate,g_width,g_history,g_held_out,g_training,g_grid,done6,done11,done12,done7,done8,done9,done14,done15]=kept[2].values;results=results.slice()}else{if((kept[1]??=new Memory()).holds([controls[0],controls[5]])){[results,g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,done6,done11,done12]=kept[1].values;results=results.slice()}else{g_STEPS=200;g_curves=k1;if(true)try{begin([controls[0],1]);g_points=choiceValue(g_curves);done6=true;}catch{}
if(true)try{begin([controls[5],2]);g_ring=sliderValue();done11=true;}catch{}
if(done6&&done11)try{begin();t1=k12([item(g_points,0),[item(g_ring,0)]]);t2=k13(item(g_points,1),item(g_ring,1));g_x=t1;g_y=t2;done12=true;}catch{}
g_held_x=k14;g_held_y=k15;kept[1].keep([results.slice(),g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,done6,done11,done12])}
if(true)try{begin([controls[1],1]);g_loss=choiceValue(new Dict([["squared",k16],["absolute",k17],["Huber",k18]]));done7=true;}catch{}
if(true)try{begin([controls[2],2]);g_rate=sliderValue();done8=true;}catch{}
if(true)try{begin([controls[3],1]);g_width=sliderValue();done9=true;}catch{}
if(done7&&done8&&done9&&done12)try{begin();g_history=k19(g_x,g_y,g_loss,g_rate,g_width);done14=true;}catch{}
if(done7&&done12&&done14)try{begin();t3=k20(g_history,g_x,g_y,g_loss);t4=k20(g_history,g_held_x,g_held_y,g_loss);g_training=t3;g_held_out=t4;done15=true;try{results[0]=[handed(g_held_out,[201],2)]}catch{}try{results[1]=[handed(g_training,[201],2)]}catch{}}catch{}
g_grid=k21;kept[2].keep([results.slice(),g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,g_loss,g_rate,g_width,g_history,g_held_out,g_training,g_grid,done6,done11,done12,done7,done8,done9,done14,done15])}
if(true)try{begin([controls[4],1]);g_step=sliderValue();done10=true;}catch{}
if(done10&&done14)try{begin();g_weights=item(g_history,g_step);done17=true;}catch{}
if(done12&&done17)try{begin();t5=k22(g_weights,g_grid);t6=k22(g_weights,g_x);g_fit=t5;g_fitted=t6;done18=true;try{results[2]=[handed(g_fit,[109],2)]}catch{}try{results[3]=[handed(g_fitted,[31],2)]}catch{}}catch{}
if(done17)try{begin();g_miss=k23(k24(((t7=k22(g_weights,g_held_x)),(t8=g_held_y),t9=(raw(t7)-raw(t8)),t9-Math.floor(t9)>0?t9:isSmall(t7)&&isSmall(t8)?t9+0:subtract(t7,t8))));done19=true;try{results[4]=[handed(g_miss,[],2)]}catch{}}catch{}
return results})([]),
(kept=>function(controls){visit.strokes=[];let shown,results=[],g_held_out,g_training,g_fit,g_fitted,g_miss,g_STEPS,g_curves,g_points,g_ring,g_x,g_y,g_held_x,g_held_y,g_loss,g_rate,g_width,g_history,g_grid,g_step,g_weights,g_seen_loss,g_unseen_loss,g_log_odds,g_wrong,g_right,g_samples,g_sample,g_known,g_kinds,g_unseen,g_truth,g_spot,g_places,g_labels,g_score,g_pace,g_units,g_run,g_v,g_u,g_taken,g_net,done24,done30,done29,done31,done25,done26,done27,done32,done33,done28,done35,done36,done37,done38;let t1,t2,t3,t4,t5;
if((kept[3]??=new Memory()).holds([controls[0],controls[5],controls[1],controls[2],controls[3]])){[results,g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,g_spot,g_labels,g_places,g_score,g_pace,g_units,g_run,g_seen_loss,g_unseen_loss,g_u,g_v,done24,done30,done29,done31,done25,done26,done27,done32,done33]=kept[3].values;results=results.slice()}else{if((kept[2]??=new Memory()).holds([controls[0],controls[5]])){[results,g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,g_spot,g_labels,g_places,done24,done30,done29,done31]=kept[2].values;results=results.slice()}else{if((kept[1]??=new Memory()).holds([controls[0]])){[results,g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,done24,done30]=kept[1].values;results=results.slice()}else{g_STEPS=200;g_samples=k74;if(true)try{begin([controls[0],1]);g_sample=choiceValue(g_samples);done24=true;}catch{}
if(done24)try{begin();t1=unpack(g_sample,4),g_known=t1[0],g_kinds=t1[1],g_unseen=t1[2],g_truth=t1[3];done30=true;}catch{}
kept[1].keep([results.slice(),g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,done24,done30])}
if(true)try{begin([controls[5],2]);g_spot=sliderValue();done29=true;}catch{}
if(done29&&done30)try{begin();t2=k12([g_known,g_spot]);t3=k13(g_kinds,1);g_places=t2;g_labels=t3;done31=true;}catch{}
kept[2].keep([results.slice(),g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,g_spot,g_labels,g_places,done24,done30,done29,done31])}
if(true)try{begin([controls[1],1]);g_score=choiceValue(new Dict([["log",k94],["weighted",k95],["absolute",k96]]));done25=true;}catch{}
if(true)try{begin([controls[2],2]);g_pace=sliderValue();done26=true;}catch{}
if(true)try{begin([controls[3],1]);g_units=sliderValue();done27=true;}catch{}
if(done25&&done26&&done27&&done31)try{begin();g_run=k19(g_places,g_labels,g_score,g_pace,g_units);done32=true;}catch{}
if(done25&&done30&&done31&&done32)try{begin();t4=k20(g_run,g_places,g_labels,g_score);t5=k20(g_run,g_unseen,g_truth,g_score);g_seen_loss=t4;g_unseen_loss=t5;done33=true;try{results[0]=[handed(g_seen_loss,[201],2)]}catch{}try{results[1]=[handed(g_unseen_loss,[201],2)]}catch{}}catch{}
g_v=k97;g_u=k98;kept[3].keep([results.slice(),g_STEPS,g_samples,g_sample,g_kinds,g_known,g_truth,g_unseen,g_spot,g_labels,g_places,g_score,g_pace,g_units,g_run,g_seen_loss,g_unseen_loss,g_u,g_v,done24,done30,done29,done31,done25,done26,done27,done32,done33])}
if(true)try{begin([controls[4],1]);g_taken=sliderValue();done28=true;}catch{}
if(done28&&done32)try{begin();g_net=item(g_run,g_taken);done35=true;}catch{}
if(done35)try{begin();g_log_odds=(k22(g_net,k100([(g_u).$ravel(),(g_v).$ravel()]))).$reshape(attribute(g_u,(g_u).$shape));done36=true;try{results[2]=[handed(g_log_odds,[33, 43],2)]}catch{}}catch{}
if(done31&&done35)try{begin();g_wrong=unequal(atLeast(k22(g_net,g_places),0),g_labels);done37=true;try{results[3]=[handed(g_wrong,[101],0)]}catch{}}catch{}
if(done30&&done35)try{begin();g_right=equal(atLeast(k22(g_net,g_unseen),0),g_truth);done38=true;try{results[4]=[handed(g_right,[200],0)]}catch{}}catch{}
return results})([])],()=>link(given,true))}