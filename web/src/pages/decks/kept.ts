/** The card data that has been opened in this browser, each file in the form that a deck's has. */

const [DATABASE, STORE] = ["calc", "card data"];
export const KEPT = "application/x-calc-cards";

/** Where the browser refuses storage, the files last as long as the visit. */
const unsaved = new Map<string, File>();

function inStore<Result>(work: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** The latest first. */
export async function keptFiles(): Promise<File[]> {
  const stored = await inStore<File[]>((store) => store.getAll()).catch(() => []);
  const files = [...stored.filter(({ name }) => !unsaved.has(name)), ...unsaved.values()];
  return files.sort((a, b) => b.lastModified - a.lastModified);
}

export async function keep(name: string, text: string) {
  const file = new File([text], name, { type: KEPT });
  unsaved.set(name, file);
  await inStore((store) => store.put(file)).then(
    () => unsaved.delete(name),
    () => {},
  );
}

export async function drop(name: string) {
  unsaved.delete(name);
  await inStore((store) => store.delete(name)).catch(() => {});
}
